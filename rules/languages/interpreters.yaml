# Interpreters. Their libraries are in the other files of this folder.
programs:
  - names: [python, python3, python2, "python[23].*", pypy, pypy3, py, ipython]
    syntax: posix
    handler: python
    options:
      -c -m -W -X --check-hash-based-pycs: values
      -b -B -d -E -i -I -O -P -q -s -S -u -v -x -3: flags
    rules:
      - {id: python.version, with: [-V --version -h --help], without: [-c -m], effect: read,
         handler: only_data, match: [python3 --version]}

  - names: [json.tool]
    options:
      --indent: value
    operands: shows
  - names: [python-tool]

  - names: [node, nodejs, tsx, ts-node, ts-node-esm, ts-node-dev, vite-node, babel-node, esno, jiti, zx]
    syntax: posix
    handler: node
    options:
      -e --eval: value
      -p --print -pe: flag
      -c --check: flag
      -r --require --import --loader --experimental-loader: value
      --env-file --env-file-if-exists: value
      --run --input-type -C --conditions -P --project --tsconfig -O --compiler-options --watch-path --title: values
      --test --watch --inspect --inspect-brk --no-warnings -T --transpile-only --esm --files --swc: flags
    rules:
      - {id: node.version, with: [-v --version -h --help --check], without: [--eval], effect: read,
         handler: only_data, match: [node --version, node --check app.js]}
      - id: node.test
        with: [--test]
        effect: unknown-program
        reason: runs the project's tests, which holdshort does not follow
        handler: only_data
        match: [node --test]
      - {id: node.watch, command: watch, effect: read, options: {--clear-screen: optional}, match: [tsx watch app.ts]}

  - names: [deno]
    syntax: posix
    handler: node
    rules:
      - {id: deno.eval, command: eval, effect: read, handler: deno_eval, options: {-p --print -T --ts: flags},
         match: [deno eval 1]}
      - {id: deno.run, command: run|serve, effect: read, options: {-c --config --import-map: values},
         match: [deno run -A main.ts]}
      - id: deno.publish
        command: publish
        without: [--dry-run]
        options: {--dry-run: flag}
        effect: release
        reason: publishes the package
        next: Preview it with --dry-run, and ask a person to publish.
        handler: only_data
        match: [deno publish]
      - {id: deno.task, command: task, effect: read, handler: deno_task, match: [deno task build]}
      - id: deno.project-code
        command: test|bench|x
        effect: unknown-program
        reason: runs code of the project that holdshort does not follow
        handler: only_data
        match: [deno test]
      - {id: deno.tool, command: add|cache|check|compile|coverage|doc|fmt|info|init|install|lint|publish|remove|types,
         effect: read, handler: only_data, match: [deno fmt]}

  - names: [ruby, "ruby[23].*", jruby, irb]
    syntax: posix
    handler: ruby
    options:
      -C: directory
      -e -r -I -E: values
      -i: optional
      -F: optional
      -0: optional
      -W: optional
      -x: optional
      -n -p -a -l -w -c -S -v: flags
    rules:
      - {id: ruby.check, with: [-c --version], effect: read, handler: only_data, match: [ruby -c app.rb]}

  - names: [perl, "perl5*"]
    syntax: posix
    handler: perl
    options:
      -e -E: value
      -I: value
      -i: optional
      -F: optional
      -M: optional
      -m: optional
      -x: optional
      -C: optional
      -V: optional
      -n -p -a -l -w -c -s -t -T -W -X -g -0 -7: flags
    rules:
      - {id: perl.version, with: [-v -V --version], effect: read, handler: only_data, match: [perl -v]}

  - names: [php, "php[78]*"]
    syntax: posix
    handler: php
    options:
      -r --run -R -B -E: value
      -f --file -F: value
      -d --define -c -t -S -z: values
      -l -n -q -a: flags
    rules:
      - {id: php.check, with: [-l -v -m -i --version --ini], effect: read, handler: only_data, match: [php -l index.php]}
      - id: php.serve
        with: [-S]
        effect: unknown-program
        reason: serves the project's code, which holdshort does not follow
        handler: only_data
        match: ["php -S localhost:8000"]

  - names: [awk, gawk, mawk, nawk]
    syntax: posix
    handler: awk
    options:
      -F --field-separator: value
      -v --assign: value
      -f --file -E --exec: value
      -e --source: value
      -i --include: value
      -l -W: values

  - names: [mongosh, mongo]
    handler: mongo_shell
    options:
      -h --host: value
      -f --file: value
      --eval --port -u --username -p --password --authenticationDatabase --authenticationMechanism --apiVersion: values
      --quiet --norc --nodb --tls --shell --json: flags

tables:
  database-tools:
    mongosh: [host --host, address 0]

  # Scripts that only start a framework's own command line, by the end of their path.
  launcher-scripts:
    "*/manage.py": django-admin
    "*/artisan": artisan
    "*/bin/rails": rails
    "*/bin/rake": rake
    "*/bin/bundle": bundle
    "*/bin/console": symfony-console
    "*/vendor/bin/doctrine*": doctrine

  # `python -m NAME`, where NAME is neither a file of the project nor a program of the same name.
  python-modules:
    django: django-admin
    awscli: aws
    azure.cli: az
    json.tool: json.tool
    venv: python-tool
    ensurepip: python-tool
    py_compile: python-tool
    compileall: python-tool
    site: python-tool
    sysconfig: python-tool
    platform: python-tool
    pydoc: python-tool
    tabnanny: python-tool
    uuid: python-tool
    calendar: python-tool

  # Never looked for among the project's files.
  standard-modules: [os, os.*, sys, re, json, json.*, time, math, subprocess, subprocess.*, shutil, shutil.*, pathlib,
                     pathlib.*, collections, collections.*, datetime, datetime.*, typing, typing.*, itertools,
                     strict, warnings]
  module-aliases:
    fs/promises: fs
    fs-extra: fs
    graceful-fs: fs
    path/posix: path
    posixpath: os.path
    posix: os
    "bun:sqlite": sqlite
    better-sqlite3: sqlite
    mysql2*: mysql
    bun: Bun
    zx*: zx
    dotenv/config: dotenv.loaded
