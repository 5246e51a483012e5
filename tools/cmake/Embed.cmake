# Script behind gc_embed(): writes FILES to OUTPUT as a C table named SYMBOL.

set(text "#include \"base/embedded.h\"\n")
set(rows "")
set(index 0)
foreach(file IN LISTS FILES)
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  cmake_path(GET file FILENAME name)
  string(APPEND text "static const uint8_t file${index}[] = {${bytes}0};\n")
  string(APPEND rows "{\"${name}\", file${index}, sizeof file${index} - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT} "${text}const EmbeddedFile ${SYMBOL}[] = {\n${rows}{0}};\n")
