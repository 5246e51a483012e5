# Compiles each PORTABLE library a second time, for wasm32-wasi, from its own target's sources.
# GHOSTCLIMB_HAS_WASM says whether the tools for that are there.

option(GHOSTCLIMB_VIEWER "Build for browsers too, if clang, lld and wasi-libc are there" ON)
find_program(GHOSTCLIMB_WASM_CLANG clang)
find_program(GHOSTCLIMB_WASM_LD wasm-ld)
find_path(GHOSTCLIMB_WASI_SYSROOT lib/wasm32-wasi/libc.a PATHS /usr /usr/share/wasi-sysroot)
set(GHOSTCLIMB_HAS_WASM FALSE)
if(GHOSTCLIMB_VIEWER AND GHOSTCLIMB_WASM_CLANG AND GHOSTCLIMB_WASM_LD AND GHOSTCLIMB_WASI_SYSROOT)
  set(GHOSTCLIMB_HAS_WASM TRUE)
endif()
set(wasm_clang ${GHOSTCLIMB_WASM_CLANG} --target=wasm32-wasi --sysroot=${GHOSTCLIMB_WASI_SYSROOT})

function(_gc_compile_wasm target)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.c$")
  set(objects "")
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/wasm/${target})
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    set(object ${PROJECT_BINARY_DIR}/wasm/${target}/${name}.o)
    add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d
      VERBATIM COMMAND_EXPAND_LISTS
      COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${wasm_clang} -std=c11 -Os -mbulk-memory
              -ftls-model=local-exec -fvisibility=hidden ${GHOSTCLIMB_WARNINGS}
              -isystem ${GHOSTCLIMB_STB_FOLDER}
              "-I$<JOIN:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,;-I>"
              "-D$<JOIN:$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>,;-D>"
              -MD -MF ${object}.d -c ${source} -o ${object})
    list(APPEND objects ${object})
  endforeach()
  add_custom_target(${target}_wasm ALL DEPENDS ${objects})
  add_dependencies(${target}_wasm ${target}) # which makes its generated sources
  set_target_properties(${target} PROPERTIES GC_WASM_OBJECTS "${objects}")
endfunction()

# Call once all targets are made.
function(gc_compile_portable)
  get_property(layers GLOBAL PROPERTY GC_LAYERS)
  foreach(target IN LISTS layers)
    get_property(portable TARGET ${target} PROPERTY GC_PORTABLE)
    if(portable AND GHOSTCLIMB_HAS_WASM)
      _gc_compile_wasm(${target})
    endif()
  endforeach()
endfunction()

# gc_wasm_module(FILE LIBRARY)
# Links a portable library, and all that it uses, as a module that exports its visible functions.
# Call it after those libraries are made. The stack comes first, so that running out of it traps.
function(gc_wasm_module file library)
  gc_dependencies(${library} libraries)
  list(APPEND libraries ${library})
  list(TRANSFORM libraries APPEND _wasm OUTPUT_VARIABLE targets)
  list(TRANSFORM libraries REPLACE ".+" "$<TARGET_PROPERTY:\\0,GC_WASM_OBJECTS>" OUTPUT_VARIABLE objects)
  add_custom_command(OUTPUT ${file} DEPENDS ${targets} ${objects} VERBATIM COMMAND_EXPAND_LISTS
    COMMAND ${wasm_clang} -mexec-model=reactor ${objects} -o ${file}
            -Wl,--export-dynamic,--import-undefined,--strip-all,--stack-first,-z,stack-size=262144)
endfunction()
