version: 1
environments:
  - name: production
    tier: protected
    match:
      paths: ["envs/prod/**"]
      backends: ["s3://shop-state-main/*"]
      aws_accounts: ["111111111111"]
  - name: staging
    tier: standard
    match:
      paths: ["envs/staging/**"]
  - name: sandbox
    tier: disposable
    match:
      paths: ["envs/sandbox/**"]
