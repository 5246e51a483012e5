# Language level, warnings and sanitizers, the same for every target.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
endif()
# Asserts guard against our own bugs, so they stay on in every build.
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE)
set(GHOSTCLIMB_WARNINGS -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla
                        -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings)
if(GHOSTCLIMB_WERROR)
  list(APPEND GHOSTCLIMB_WARNINGS -Werror)
endif()
add_compile_options(${GHOSTCLIMB_WARNINGS})

if(GHOSTCLIMB_SANITIZE OR GHOSTCLIMB_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -O1 -g1)
  add_link_options(-fsanitize=address,undefined)
elseif(GHOSTCLIMB_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread -g1) # see also tests/threads
  add_link_options(-fsanitize=thread)
else()
  add_compile_options(-fstack-protector-strong $<$<NOT:$<CONFIG:Debug>>:-D_FORTIFY_SOURCE=2>)
endif()
if(GHOSTCLIMB_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
