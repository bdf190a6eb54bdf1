#pragma once

/* Room for the token of an account or of a seat. */
enum { TOKEN_SIZE = 256 };
