# Turns a --help text, or the table of --list-settings, into man macros.

function escape(text) {
    gsub(/\\/, "&e", text)
    gsub(/-/, "\\\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/…/, "...", text)
    while (sub(/`/, "\\fB", text)) {
        sub(/`/, "\\fR", text)
    }
    return "\\&" text
}

function heading(title) {
    if (title != section) {
        print "." level " " (level == "SH" ? toupper(title) : title)
    }
    section = title
}

function item(term, meaning) {
    print ".TP\n\\fB" escape(term) "\\fR\n" escape(meaning)
}

function example(line) {
    print ".EX\n" escape(line) "\n.EE"
}

/^Usage:$/ { heading("Synopsis"); next }
/^[A-Za-z ]*Options:$/ { heading("Options"); next }
/^[A-Z][a-z]*:$/ { heading(substr($0, 1, length($0) - 1)); next }

/^$/ {
    if (section == "Synopsis") {
        heading("Description")
    }
    paragraph = ".PP\n"
    next
}

/^\| `/ {
    split($0, cells, / *\| */)
    item(cells[2], cells[4] " Default: " cells[3] ".")
}
/^\|/ { next }

/^  / {
    line = substr($0, 3)
    if (section == "Synopsis") {
        print escape(line)
    } else if (section != "Examples" && section != "Description" && match(line, /  +| \* /)) {
        item(substr(line, 1, RSTART - 1), substr(line, match(line, /  [^ ]| \* /) + 1))
    } else {
        example(line)
    }
    next
}

{
    print paragraph escape($0)
    paragraph = ""
}
