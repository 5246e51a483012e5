/* How templates turn the API's values into words. */
#pragma once

#include "web/templates/template.h"

extern const TemplateFilter template_filters[];
