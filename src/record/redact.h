#pragma once

// Without keys, tokens, passwords and private keys. Whatever is written or sent goes through this.
const char *redact(const char *text);
