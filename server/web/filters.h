/* How templates turn the API's values into words. */
#pragma once

#include "web/template.h"

extern const TemplateFilter page_filters[];
