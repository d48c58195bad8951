// The team's Ed25519 key. Keys and signatures are hex text.
#pragma once

#include "net/net.h"

// The secret key's file: the request's `key_file`, or team.key beside the user's config.
const char *signing_key_file(const Job *job);
// Makes the key first if there is none.
const char *signing_public_key(const char *key_file, bool make);

// What is signed. It names the team, the group and the version, so that a policy cannot be replayed
// under any other.
Slice policy_statement(const char *team, const char *group, long long version, const char *body);

const char *signing_sign(const char *key_file, Slice statement);
bool signing_verify(const char *public_key, const char *signature, Slice statement);

const char *random_token(void);
