# Task runners, whose files are read and never run.
programs:
  - names: [make, gmake, gnumake, mingw32-make, remake]
    abbreviations: true
    options:
      -C --directory: directory
      -f --file --makefile: value
      -I --include-dir: value
      -E --eval: value
      -e --environment-overrides: flag
      -n --just-print --dry-run --recon: flag
      -q --question: flag
      -t --touch: flag
      -v --version: flag
      -h --help: flag
      -j --jobs: optional
      -l --load-average: optional
      -O --output-sync: optional
      --debug: optional
      -o --old-file --assume-old -W --what-if --new-file --assume-new: values
      -B --always-make -d -i --ignore-errors -k --keep-going -L -p --print-data-base -r -R -S: flags
      --no-builtin-rules --no-builtin-variables -s --silent --quiet -w --print-directory --trace: flags
      --no-print-directory --warn-undefined-variables --no-keep-going --stop: flags
    rules:
      - id: make.help
        with: [-v -h]
        effect: read
        match: [make --version]
      - id: make.run
        effect: read
        handler: make
        match: [make -C docs html]

tables:
  make-defaults:
    MAKE: make
    MAKELEVEL: "0"
    MAKE_VERSION: "4.3"
    SHELL: /bin/sh
    .SHELLFLAGS: -c
    RM: rm -f
    CC: cc
    CXX: g++
    CPP: $(CC) -E
    AR: ar
    ARFLAGS: rv
    AS: as
    LD: ld
    LEX: lex
    YACC: yacc
    COMPILE.c: $(CC) $(CFLAGS) $(CPPFLAGS) -c
    COMPILE.cc: $(CXX) $(CXXFLAGS) $(CPPFLAGS) -c
    LINK.c: $(CC) $(CFLAGS) $(CPPFLAGS) $(LDFLAGS)
    LINK.cc: $(CXX) $(CXXFLAGS) $(CPPFLAGS) $(LDFLAGS)
    LINK.o: $(CC) $(LDFLAGS)
