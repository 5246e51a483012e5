cmake_minimum_required(VERSION 3.22)
project(hopper LANGUAGES C)

find_package(Ghostclimb REQUIRED)
add_executable(hopper hopper.c)
target_link_libraries(hopper PRIVATE Ghostclimb::ghostclimb)
