# Script behind gc_check_layers(): fails if one of FILES includes from a folder that is not ALLOWED.
cmake_minimum_required(VERSION 3.22)

foreach(file IN LISTS FILES)
  file(STRINGS ${file} lines REGEX "^#include \".*/")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "^#include \"(.*)/.*" "\\1" folder "${line}")
    if(NOT ";${ALLOWED};" MATCHES ";[a-z]+/${folder};")
      message(SEND_ERROR "${file}: ${line} goes the wrong way: ${folder} is not among the LIBS in "
                         "this folder's CMakeLists.txt")
    endif()
  endforeach()
endforeach()
