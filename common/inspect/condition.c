#include "inspect/condition.h"

#include "base/number.h"

#include <glib.h>
#include <string.h>

typedef enum {
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_AT_MOST,
    OP_MORE,
    OP_AT_LEAST,
    OP_HAS,
    OP_TRUE, /* a field alone */
    OP_NOT,
    OP_AND,
    OP_OR,
} ExprOp;

static const char *const operator_names[] = {"==", "!=", "<", "<=", ">", ">=", "has"};

/* Nodes are in postfix order: a node's last operand is the node before it. */
typedef struct {
    ExprOp op;
    guint first_operand; /* of `and` and `or` */
    const Field *field;
    const Field *other; /* what the field is compared with, or NULL for `value` */
    int64_t value;
} ExprNode;

struct Condition {
    char *text;
    GArray *nodes;
    FieldSet reads;
};

typedef struct {
    const char *rest;
    char token[CONDITION_MAX_LENGTH + 1];
    int depth;
    Condition *condition;
    Error **error;
} ExprParser;

static void advance(ExprParser *parser) {
    const char *start = parser->rest + strspn(parser->rest, " \t\r\n");
    size_t length = *start == '(' || *start == ')' ? 1 : strspn(start, "<>=!");
    if (length == 0) {
        length = strcspn(start, " \t\r\n()<>=!");
    }
    memcpy(parser->token, start, length);
    parser->token[length] = '\0';
    parser->rest = start + length;
}

static bool accept(ExprParser *parser, const char *token) {
    bool found = g_ascii_strcasecmp(parser->token, token) == 0;
    if (found) {
        advance(parser);
    }
    return found;
}

static bool add(ExprParser *parser, ExprNode node) {
    g_array_append_val(parser->condition->nodes, node);
    return true;
}

static bool parse_number(const char *token, ExprNode *node, Error **error) {
    if (node->op <= OP_UNEQUAL && g_ascii_strcasecmp(token, "none") == 0) {
        node->value = FIELD_ABSENT;
        return true;
    }
    node->other = field_find(token);
    return (node->other ? field_is_number(node->other)
                        : field_parse_thousandths(token, &node->value)) ||
           terms_expected("a number with at most three decimals, or a numeric field", token, error);
}

static bool parse_value(const char *token, ExprNode *node, Error **error) {
    if (field_is_number(node->field)) {
        return parse_number(token, node, error);
    }
    if (node->field->type != FIELD_HEX) {
        return field_parse_words(node->field, token, &node->value, error) &&
               (node->op != OP_HAS || node->value != 0 ||
                terms_expected("what it must have, or `== none`", token, error));
    }
    uint64_t hash = 0;
    bool ok = number_parse_hex(token, &hash);
    node->value = (int64_t)hash;
    return ok || terms_expected("a hash in hexadecimal", token, error);
}

static bool check_operator(const Field *field, int op, const char *token, Error **error) {
    if (field_is_number(field)) {
        return (op >= 0 && op < OP_HAS) || terms_expected("==, !=, <, <=, > or >=", token, error);
    }
    bool set = field->type == FIELD_SET;
    return op == OP_EQUAL || op == OP_UNEQUAL || (set && op == OP_HAS) ||
           terms_expected(set ? "has, == or !=" : "== or !=", token, error);
}

static bool parse_comparison(ExprParser *parser) {
    static const char *const followers[] = {"", ")", "and", "or"};
    ExprNode node = {.op = OP_TRUE, .field = field_parse(parser->token, parser->error)};
    if (!node.field) {
        return false;
    }
    parser->condition->reads |= field_bit(node.field);
    advance(parser);
    if (terms_find((Terms)TERMS(followers), parser->token) >= 0) {
        return add(parser, node);
    }
    int op = terms_find((Terms)TERMS(operator_names), parser->token);
    if (!check_operator(node.field, op, parser->token, parser->error)) {
        return false;
    }
    node.op = (ExprOp)op;
    advance(parser);
    if (!parse_value(parser->token, &node, parser->error)) {
        return false;
    }
    if (node.other) {
        parser->condition->reads |= field_bit(node.other);
    }
    advance(parser);
    return add(parser, node);
}

static bool parse_list(ExprParser *parser, ExprOp op);

static bool parse_one(ExprParser *parser) {
    bool negated = accept(parser, "not");
    if (!negated && !accept(parser, "(")) {
        return parse_comparison(parser);
    }
    if (++parser->depth > CONDITION_MAX_DEPTH) {
        return error_set(parser->error, ERROR_MALFORMED,
                         "expected a condition nested at most %d deep", CONDITION_MAX_DEPTH);
    }
    bool ok = negated ? parse_one(parser) && add(parser, (ExprNode){.op = OP_NOT})
                      : parse_list(parser, OP_OR) &&
                            (accept(parser, ")") ||
                             terms_expected("'and', 'or' or ')'", parser->token, parser->error));
    parser->depth--;
    return ok;
}

static bool parse_item(ExprParser *parser, ExprOp op) {
    return op == OP_OR ? parse_list(parser, OP_AND) : parse_one(parser);
}

static bool parse_list(ExprParser *parser, ExprOp op) {
    bool ok = parse_item(parser, op);
    while (ok && accept(parser, op == OP_OR ? "or" : "and")) {
        ExprNode node = {.op = op, .first_operand = parser->condition->nodes->len - 1};
        ok = parse_item(parser, op) && add(parser, node);
    }
    return ok;
}

Condition *condition_parse(const char *text, Error **error) {
    if (strlen(text) > CONDITION_MAX_LENGTH) {
        return error_null(error, ERROR_MALFORMED, "expected a condition of at most %d characters",
                          CONDITION_MAX_LENGTH);
    }
    AUTO(Condition) condition = memory_new(Condition, 1);
    condition->text = g_strstrip(text_copy(text));
    condition->nodes = g_array_new(FALSE, FALSE, sizeof(ExprNode));
    ExprParser parser = {.rest = text, .condition = condition, .error = error};
    advance(&parser);
    bool ok = parse_list(&parser, OP_OR) &&
              (!*parser.token || terms_expected("'and' or 'or'", parser.token, error));
    return ok ? TAKE(condition) : NULL;
}

static bool compare_moment(const ExprNode *node, const Moment *moment) {
    int64_t left = field_comparable(node->field, moment);
    int64_t right = node->other ? field_comparable(node->other, moment) : node->value;
    bool present = left != FIELD_ABSENT && right != FIELD_ABSENT;
    switch (node->op) {
    case OP_EQUAL:
        return left == right;
    case OP_UNEQUAL:
        return left != right;
    case OP_LESS:
        return present && left < right;
    case OP_AT_MOST:
        return present && left <= right;
    case OP_MORE:
        return present && left > right;
    case OP_AT_LEAST:
        return present && left >= right;
    case OP_HAS:
        return (left & right) == right;
    default:
        return present && left != 0;
    }
}

static bool holds_at(const ExprNode *nodes, guint at, const Moment *moment) {
    const ExprNode *node = &nodes[at];
    switch (node->op) {
    case OP_NOT:
        return !holds_at(nodes, at - 1, moment);
    case OP_AND:
        return holds_at(nodes, node->first_operand, moment) && holds_at(nodes, at - 1, moment);
    case OP_OR:
        return holds_at(nodes, node->first_operand, moment) || holds_at(nodes, at - 1, moment);
    default:
        return compare_moment(node, moment);
    }
}

bool condition_holds(const Condition *condition, const Moment *moment) {
    const GArray *nodes = condition->nodes;
    return holds_at(&g_array_index(nodes, ExprNode, 0), nodes->len - 1, moment);
}

/* The same for a batch. A moment as a batch of one would make searches a quarter slower. */
static FieldOrder compare_batch(const ExprNode *node, FieldBatch *batch) {
    if (node->op == OP_HAS) {
        return (FieldOrder){.equal = field_batch_has(batch, node->field, node->value)};
    }
    return node->other ? field_batch_compare_fields(batch, node->field, node->other)
                       : field_batch_compare(batch, node->field, node->value);
}

static TickSet ticks_that_satisfy(ExprOp op, FieldOrder order) {
    switch (op) {
    case OP_EQUAL:
    case OP_HAS:
        return order.equal;
    case OP_UNEQUAL:
        return ~order.equal;
    case OP_LESS:
        return ~order.absent & order.less;
    case OP_AT_MOST:
        return ~order.absent & (order.less | order.equal);
    case OP_MORE:
        return ~order.absent & ~(order.less | order.equal);
    case OP_AT_LEAST:
        return ~order.absent & ~order.less;
    default: /* a field alone, which was compared with 0 */
        return ~order.absent & ~order.equal;
    }
}

static TickSet holds_in(const ExprNode *nodes, guint at, FieldBatch *batch) {
    const ExprNode *node = &nodes[at];
    switch (node->op) {
    case OP_NOT:
        return ~holds_in(nodes, at - 1, batch);
    case OP_AND:
        return holds_in(nodes, node->first_operand, batch) & holds_in(nodes, at - 1, batch);
    case OP_OR:
        return holds_in(nodes, node->first_operand, batch) | holds_in(nodes, at - 1, batch);
    default:
        return ticks_that_satisfy(node->op, compare_batch(node, batch));
    }
}

TickSet condition_holds_in(const Condition *condition, FieldBatch *batch) {
    const GArray *nodes = condition->nodes;
    return holds_in(&g_array_index(nodes, ExprNode, 0), nodes->len - 1, batch);
}

FieldSet condition_fields(const Condition *condition) {
    return condition->reads;
}

const char *condition_text(const Condition *condition) {
    return condition->text;
}

char *condition_describe(const Condition *condition, const Moment *moment) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        if (condition->reads & field_bit(&fields[i])) {
            char value[FIELD_TEXT_SIZE];
            *field_write(value, &fields[i], moment) = '\0';
            g_string_append_printf(text, "%s%s = %s", text->len ? ", " : "", fields[i].name,
                                   *value ? value : "none");
        }
    }
    return g_string_free(text, FALSE);
}

void condition_free(Condition *condition) {
    free(condition->text);
    g_array_unref(condition->nodes);
    free(condition);
}
