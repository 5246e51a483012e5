/* What an operator decides about the web site. host/settings.c gives each its name and default. */
#pragma once

#include "base/error.h"

#include <glib.h>
#include <stdint.h>

/* Text is never NULL; "" means unset. */
typedef struct {
    char *url;             /* where visitors find the site, such as https://example.org/climb */
    char *download_url;    /* where they get the desktop game */
    char *public_address;  /* HOST[:PORT] to join by, if not the site's own host */
    char *trusted_proxies; /* addresses and networks whose X-Forwarded-For is believed */
    uint32_t connections;  /* of the whole site */
    uint32_t timeout_seconds;
    /* Of one address. 0 means no limit. */
    uint32_t address_connections, address_requests; /* the latter a minute */
} WebOptions;

/* Takes http and https, with a host and at most a port and a path. */
GUri *web_parse_url(const char *text, Error **error);
/* Gives IpNetworks, and none for "". */
GArray *web_parse_proxies(const char *text, Error **error);

/* The same, for reporting a bad value where it is written. "" passes. */
bool web_check_url(const char *text, Error **error);
bool web_check_proxies(const char *text, Error **error);
