# Programs whose output is worked out, so that it can be followed through pipes and substitutions.
programs:
  - {names: [echo], syntax: words, handler: echo}
  - {names: [printf], syntax: words, handler: printf}
  - {names: ["true", "false"], syntax: words, handler: truth}
  - {names: [test], syntax: words, handler: test}
  - {names: ["yes"], handler: "yes"}
  - {names: [seq], syntax: words, handler: seq}
  - {names: [cat], handler: cat}
  - names: [tee]
    abbreviations: true
    options:
      -a --append: flag
    handler: tee
