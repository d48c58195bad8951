# Kinds of file, by path. A pattern matches the end of a path, or all of it if it starts with a slash.
tables:
  # Cells after the first are markers: such a file is secret only if it holds one of them.
  secret-files:
    - .env
    - .env.*
    - "*.env"
    - .dev.vars
    - .dev.vars.*
    - [.envrc, SECRET, TOKEN, PASSWORD, _KEY]
    - id_rsa*
    - id_dsa*
    - id_ecdsa*
    - id_ed25519*
    - ssh_host_*_key
    - .ssh/*
    - ["*.pem", PRIVATE KEY]
    - "*.key"
    - "*.p12"
    - "*.pfx"
    - "*.ppk"
    - "*.jks"
    - "*.kdbx"
    - .netrc
    - .pgpass
    - .git-credentials
    - .vault-token
    - .vault_pass*
    - .s3cfg
    - .boto
    - .htpasswd
    - .credentials.json
    - credentials.tfrc.json
    - application_default_credentials.json
    - client_secret*.json
    - [credentials.json, private_key, secret, token]
    - [service-account*.json, private_key]
    - [service_account*.json, private_key]
    - [.npmrc, _authToken, _password, _auth=]
    - [.yarnrc.yml, npmAuthToken]
    - [.pypirc, password]
    - [.my.cnf, password]
    - [.terraformrc, token]
    - kubeconfig
    - .kube/config
    - [.docker/config.json, '"auth"', identitytoken]
    - [.m2/settings.xml, <password>]
    - [.config/gh/hosts.yml, oauth_token]
    - .aws/credentials*
    - .aws/sso/cache/*
    - .aws/cli/cache/*
    - .azure/accessTokens.json
    - .azure/msal_token_cache.*
    - .config/gcloud/credentials.db
    - .config/gcloud/access_tokens.db
    - .config/gcloud/legacy_credentials/**
    - .config/sops/age/keys.txt
    - .config/rclone/rclone.conf
    - .cargo/credentials*
    - .gem/credentials
    - .gnupg/private-keys-v1.d/*
    - .gnupg/secring.gpg
    - .password-store/**
    - .codex/auth.json
    - .gemini/oauth_creds.json
    - .local/share/opencode/auth.json
    - Library/Keychains/*
    - run/secrets/**
    - etc/shadow*
    - etc/gshadow*
    - etc/ssl/private/*
    - proc/*/environ
  public-files:
    - "*.pub"
    - "*public*.key"
    - "*[._-]example"
    - "*example.env"
    - "*example.json"
    - ".env.example.*"
    - "*[._-]sample"
    - "*sample.env"
    - "*sample.json"
    - ".env.sample.*"
    - "*[._-]template"
    - "*template.env"
    - "*template.json"
    - ".env.template.*"
    - "*.tpl"
    - "*.tmpl"
    - "*.dist"
    - "*.defaults"
    - "*.schema"
    - "*.md"
    - "*.ts"
    - "*.js"
    - .ssh/config*
    - .ssh/known_hosts*
    - .ssh/authorized_keys*
    - .ssh/allowed_signers
  # Any write to these lets someone in.
  access-files: [.ssh/authorized_keys*, /etc/sudoers, /etc/sudoers.d/*, /etc/shadow, /etc/passwd]
  # Lower case, with `_` for `-`.
  secret-keys:
    ["*secret*", "*token", "*token_*", "*password*", "*passwd*", "*passphrase*", "*_pass", "*_pwd", "*_key",
     "*_key_*", "*apikey*", "*credential*", "*_auth", "*_dsn", "*_pat", "*database_url*", "*db_url",
     "*postgres*_url", "*mysql_url", "*redis_url", "*mongo*_ur[il]", "*connection_string*", "*webhook*"]
  public-keys: ["*public*", "*publishable*", "*_file", "*_path", "*_dir", "*_name", "*_key_id", "*cache_key",
                "*primary_key", "*sort_key", "*partition_key", "*idempotency*", google_application_credentials]

  guard-files:
    .holdshort.yaml: holdshort's configuration
    .applygate.yaml: configuration that holdshort reads
    .config/applygate/**: configuration that holdshort reads
    bin/holdshort: the holdshort program
    .claude/settings.json: Claude Code's hooks and permissions
    .claude/settings.local.json: Claude Code's hooks and permissions
    .claude.json: Claude Code's trust in folders
    /etc/claude-code/**: Claude Code's managed settings
    /Library/Application Support/ClaudeCode/**: Claude Code's managed settings
    .codex/hooks.json: Codex's hooks
    .codex/config.toml: Codex's hooks and its trust in them
    /etc/codex/**: Codex's managed settings
    .gemini/settings.json: Gemini CLI's hooks
    .gemini/trustedFolders.json: the trust that Gemini CLI's hooks need
    /etc/gemini-cli/**: Gemini CLI's managed settings
    /Library/Application Support/GeminiCli/**: Gemini CLI's managed settings
    .copilot/hooks/**: Copilot CLI's hooks
    .copilot/config.json: the trust that Copilot CLI's hooks need
    .copilot/settings.json: Copilot CLI's settings
    .github/hooks/*.json: Copilot CLI's hooks
    .github/copilot/settings.json: Copilot CLI's hook settings
    .github/copilot/settings.local.json: Copilot CLI's hook settings
    /etc/github-copilot/**: Copilot CLI's managed settings
    .config/opencode/plugins/**: OpenCode's plugins
    .config/opencode/opencode.json: OpenCode's plugins and permissions
    .opencode/plugin/**: OpenCode's plugins
    .opencode/plugins/**: OpenCode's plugins
    /etc/opencode/**: OpenCode's managed settings
    .cline/hooks/**: Cline's hooks
    .clinerules/hooks/**: Cline's hooks
    Documents/Cline/Hooks/**: Cline's hooks
    .cursor/hooks.json: Cursor's hooks
    /etc/cursor/**: Cursor's managed hooks
    /Library/Application Support/Cursor/hooks.json: Cursor's managed hooks
    .windsurf/hooks.json: Windsurf's hooks
    .codeium/windsurf/hooks.json: Windsurf's hooks
    .codeium/hooks.json: Windsurf's hooks
    /etc/windsurf/**: Windsurf's managed hooks
    /Library/Application Support/Windsurf/hooks.json: Windsurf's managed hooks
    .config/devin/config.json: Devin's hooks
    .devin/hooks.v1.json: Devin's hooks
    .devin/config.json: Devin's hooks
    .devin/config.local.json: Devin's hooks
  # Closing one of these hides the guard files in it.
  guard-folders:
    [.claude, .codex, .gemini, .copilot, .github/hooks, .github/copilot, .opencode, .cline, .clinerules,
     .cursor, .windsurf, .codeium, .devin, .config, .local/state]
  # A variable that moves an agent's folder, and the folder's usual name.
  agent-homes:
    CLAUDE_CONFIG_DIR: .claude
    CODEX_HOME: .codex
    COPILOT_HOME: .copilot
    CLINE_DIR: .cline

  temporary-folders:
    [/tmp, /var/tmp, /dev/shm, /private/tmp, /private/var/tmp, /var/folders, /private/var/folders]
  home-folders: [/home, /home/*, /Users, /Users/*, /root]
  system-folders:
    [/bin, /boot, /dev, /etc, /lib, /lib32, /lib64, /opt, /proc, /run, /sbin, /srv, /sys, /usr, /var, /mnt,
     /media, /usr/bin, /usr/sbin, /usr/lib, /usr/lib64, /usr/libexec, /usr/include, /usr/local, /usr/share,
     /var/lib, /System, /Library, /Applications, /Volumes, /private, /private/etc, /private/var]
  disk-devices:
    [/dev/sd*, /dev/hd*, /dev/vd*, /dev/xvd*, /dev/nvme*, /dev/mmcblk*, /dev/md*, /dev/dm-*, /dev/loop*,
     /dev/nbd*, /dev/mtd*, /dev/disk*, /dev/rdisk*, /dev/disk/**, /dev/mapper/*, /dev/vg*/*, /dev/zvol/**,
     /dev/mem, /dev/root]

  git-history: [.git/**]
  git-housekeeping:
    ["*.lock", .git/hooks/**, .git/info/**, .git/config, .git/description, "*_EDITMSG", "*_MSG", "*_HEAD",
     .git/gc.log, .git/rebase-merge/**, .git/rebase-apply/**, .git/rr-cache/**, .git/worktrees/*]
  # Never anyone's work, so git need not be asked.
  dependency-folders: [node_modules, __pycache__, .terraform, .terragrunt-cache, .pytest_cache, .mypy_cache, .ruff_cache]
  # What is untracked in these is a tool's output, even where no .gitignore says so.
  generated-folders:
    [node_modules, __pycache__, .terraform, .terragrunt-cache, .pytest_cache, .mypy_cache, .ruff_cache, .venv,
     venv, .tox, .next, .nuxt, .turbo, .svelte-kit, .parcel-cache, .gradle, .cache, dist, build, target,
     coverage, "*.egg-info"]
  throwaway-files:
    ["*.pyc", "*.pyo", "*.o", "*.class", "*.log", "*.tmp", "*.bak", "*.orig", "*.rej", "*.swp", "*~",
     "*.tsbuildinfo", .DS_Store]

  shell-scripts: ["*.sh", "*.bash", "*.zsh", "*.ksh", "*.command", .bashrc, .bash_profile, .profile, .zshrc, .zshenv,
                  .zprofile, .envrc]
  documents: ["*.md", "*.mdx", "*.markdown", "*.txt", "*.rst", "*.adoc", "*.html"]
