# The few kinds of target that the tree is made of. A folder is one target, and its .c files are
# that target's sources.

include(Libraries)

# Links TARGET to our own LIBS and to the system's PACKAGES, given by their pkg-config names.
function(_gc_link target libs packages)
  foreach(package IN LISTS packages)
    string(MAKE_C_IDENTIFIER ${package} name)
    if(NOT TARGET PkgConfig::${name})
      gc_find_library(${name} ${package})
    endif()
    list(APPEND libs PkgConfig::${name})
  endforeach()
  target_link_libraries(${target} PUBLIC ${libs})
endfunction()

# gc_library(NAME [PORTABLE] [LIBS ...] [PACKAGES ...] [GENERATED ...])
# Its headers are included by their path below client/, common/, server/ and so on, as in
# "sim/rules.h". It may include only what LIBS lead to: see Layers.cmake. A PORTABLE one is also
# compiled for WebAssembly: see Wasm.cmake.
function(gc_library name)
  cmake_parse_arguments(ARG "PORTABLE" "" "LIBS;PACKAGES;GENERATED" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  list(TRANSFORM ARG_GENERATED PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
  add_library(${name} STATIC ${sources} ${ARG_GENERATED})
  set_target_properties(${name} PROPERTIES GC_PORTABLE ${ARG_PORTABLE})
  _gc_link(${name} "${ARG_LIBS}" "${ARG_PACKAGES}")
  gc_add_layer(${name})
endfunction()

# gc_program(NAME [SOURCES ...] [LIBS ...] [PACKAGES ...] [COMPONENT package-to-install-it-in])
function(gc_program name)
  cmake_parse_arguments(ARG "" "COMPONENT" "SOURCES;LIBS;PACKAGES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  if(NOT ARG_SOURCES)
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    target_sources(${name} PRIVATE ${sources})
    gc_add_layer(${name})
  endif()
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  _gc_link(${name} "${ARG_LIBS}" "${ARG_PACKAGES}")
  if(ARG_COMPONENT)
    install(TARGETS ${name} COMPONENT ${ARG_COMPONENT})
  endif()
endfunction()

# gc_tests([LIBS ...] [PACKAGES ...] [ONLY_ON_POSTGRES TEST...])
# Makes a cmocka program of each test_*.c in the folder. Its other .c files are shared by them.
function(gc_tests)
  cmake_parse_arguments(ARG "" "" "LIBS;PACKAGES;ONLY_ON_POSTGRES" ${ARGN})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
  string(MAKE_C_IDENTIFIER test_${folder} prefix)
  list(APPEND ARG_LIBS test_support)
  file(GLOB tests CONFIGURE_DEPENDS test_*.c)
  file(GLOB shared CONFIGURE_DEPENDS *.c)
  list(REMOVE_ITEM shared ${tests})
  if(shared)
    add_library(${prefix}_shared STATIC ${shared})
    _gc_link(${prefix}_shared "${ARG_LIBS}" "${ARG_PACKAGES}")
    list(PREPEND ARG_LIBS ${prefix}_shared)
  endif()
  foreach(source IN LISTS tests)
    string(REGEX REPLACE ".*/test_(.*)\\.c" "\\1" name ${source})
    add_executable(${prefix}_${name} ${source})
    _gc_link(${prefix}_${name} "${ARG_LIBS}" "${ARG_PACKAGES}")
    if(NOT name IN_LIST ARG_ONLY_ON_POSTGRES)
      add_test(NAME ${folder}/${name} COMMAND ${prefix}_${name})
      set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 300
                           ENVIRONMENT G_SLICE=always-malloc)
    endif()
  endforeach()
endfunction()

# gc_postgres_test(NAME TEST...)
# Runs these programs of the folder's gc_tests() on one PostgreSQL cluster.
function(gc_postgres_test name)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
  string(MAKE_C_IDENTIFIER test_${folder}_ prefix)
  list(TRANSFORM ARGN PREPEND ./${prefix} OUTPUT_VARIABLE programs)
  add_test(NAME ${folder}/postgres_${name}
           COMMAND /usr/bin/python3 -B ${PROJECT_SOURCE_DIR}/tests/e2e/with_postgres.py ${programs})
  set_tests_properties(${folder}/postgres_${name} PROPERTIES TIMEOUT 600 COST 100
                       ENVIRONMENT G_SLICE=always-malloc)
endfunction()

# gc_embed(TARGET SYMBOL FILE...)
# Compiles files into TARGET as `const EmbeddedFile SYMBOL[]`: see common/base/embedded.h.
function(gc_embed target symbol)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  set(script ${PROJECT_SOURCE_DIR}/tools/cmake/Embed.cmake)
  add_custom_command(OUTPUT ${output} DEPENDS ${ARGN} ${script} VERBATIM
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} "-DFILES=${ARGN}" -DOUTPUT=${output} -P ${script})
  target_sources(${target} PRIVATE ${output})
endfunction()

# Adds each folder below this one that has a CMakeLists.txt.
function(gc_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()
