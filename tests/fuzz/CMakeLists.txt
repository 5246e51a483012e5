# Each fuzz_NAME.c is a libFuzzer target, whose seeds are in corpus/NAME if it has any.
# Without GHOSTCLIMB_FUZZ they are only compiled, so that they keep up with the code.
file(GLOB sources CONFIGURE_DEPENDS fuzz_*.c)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  gc_links_of(${source} libs)
  if(GHOSTCLIMB_FUZZ)
    gc_program(${name} SOURCES ${source} LIBS ${libs})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${source})
    target_link_libraries(${name} PRIVATE ${libs})
  endif()
endforeach()
