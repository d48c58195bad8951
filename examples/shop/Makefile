ENV ?= sandbox

plan:
	terraform -chdir=envs/$(ENV) plan

down:
	terraform -chdir=envs/$(ENV) destroy -auto-approve
