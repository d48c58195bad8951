programs:
  - names: [sh, bash, dash, ash, rbash, posh, yash, hush, "bash[0-9]*", "bash-[0-9]*"]
    syntax: words
    handler: shell
  # Traced as bash. A line in their own syntax is unresolved, and the lines after it still count.
  - names: [zsh, "zsh-[0-9]*", ksh, ksh93, mksh, oksh, pdksh, lksh, osh, fish, csh, tcsh]
    syntax: words
    handler: other_shell

tables:
  # Commands that print set-up code for `eval`. A second cell is the part of it that matters here.
  shell-initialisers:
    - ssh-agent
    - gpg-agent --daemon
    - keychain --eval
    - dbus-launch
    - dircolors
    - lesspipe
    - resize
    - brew shellenv
    - pyenv init
    - pyenv virtualenv-init
    - rbenv init
    - nodenv init
    - goenv init
    - jenv init
    - plenv init
    - phpenv init
    - anyenv init
    - fnm env
    - opam env
    - opam config env
    - luarocks path
    - go env
    - conda shell.* hook
    - conda shell.* activate
    - mamba shell hook
    - micromamba shell hook
    - micromamba shell activate
    - pixi shell-hook
    - poetry env activate
    - pdm venv activate
    - devbox shellenv
    - mise activate
    - rtx activate
    - proto activate
    - vfox activate
    - direnv hook
    - [direnv export, source ./.envrc]
    - starship init
    - zoxide init
    - atuin init
    - minikube docker-env
    - path_helper
    - register-python-argcomplete
    - kubectl completion
    - helm completion
    - gh completion
    - docker completion
    - npm completion
    - pip completion

  # Sourced to set a tool up. Unless the line itself wrote one, it may be missing or unclear.
  shell-setup-files:
    - "*/bin/activate"
    - "*/Scripts/activate"
    - "*/nvm.sh"
    - "*/asdf.sh"
    - "*/conda.sh"
    - "*/mamba.sh"
    - "*/sdkman-init.sh"
    - "*/.cargo/env"
    - "*/.deno/env"
    - "*/.ghcup/env"
    - "*/.local/bin/env"
    - "*/.rvm/scripts/rvm"
    - "*/.gvm/scripts/gvm"
    - "*/chruby.sh"
    - "*/emsdk_env.sh"
    - "*/virtualenvwrapper.sh"
    - "*/profile.d/*.sh"
    - "*/bash_completion"
    - "*/.bashrc"
    - "*/.bash_profile"
    - "*/.profile"
    - "*/.zshrc"
    - "*/.zprofile"
    - "*/.zshenv"
    - /etc/profile
    - /opt/ros/*/setup.*sh

  # What these print is never taken for mere words when it lands in shell code.
  downloaders: [curl, wget, http, https, xh, fetch, aria2c, nc, ncat, netcat, socat, dig]

  # With one of these, a command uses what is piped to it without showing it.
  secret-input-options:
    [--password-stdin, -password-stdin, --with-token, --secret-stdin, --from-stdin, --data-file=-]

  # Unknown once a line exports text that is itself unknown.
  identity-variables:
    - AWS_PROFILE
    - KUBECONFIG
    - CLOUDSDK_CORE_PROJECT
    - TF_WORKSPACE
    - DATABASE_URL

  # A script here that has a known tool's name is that tool.
  install-folders:
    - /bin/*
    - /sbin/*
    - /usr/*
    - /opt/*/bin/*
    - /snap/*
    - /nix/store/*
    - /Applications/*
    - /home/linuxbrew/*
    - "*/node_modules/*"
    - "*/shims/*"
    - "*/.local/*"
    - "*/.tfenv/*"
    - "*/.tofuenv/*"
    - "*/google-cloud-sdk/*"
    - "*venv/bin/*"
    - "*/vendor/bin/*"
    - "*/.sdkman/*"
    - "*/.nvm/*"
