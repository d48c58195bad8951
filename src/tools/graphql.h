#pragma once

// The first field of a GraphQL mutation that deletes, such as "volumeDelete"; or NULL. `request` is
// a query, or a JSON body that holds one.
const char *graphql_deletion(const char *request);
