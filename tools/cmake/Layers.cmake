# Keeps includes going the way that the CMakeLists.txt files say. A folder may include its own
# headers, and those of the folders that its LIBS lead to. Folders never form a circle.

# Notes that TARGET is the code of the present folder.
function(gc_add_layer target)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REGEX MATCH "^[a-z]+" group ${folder})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/${group}>)
  set_target_properties(${target} PROPERTIES GC_FOLDER ${folder})
  set_property(GLOBAL APPEND PROPERTY GC_LAYERS ${target})
endfunction()

# All that TARGET links, directly or not.
function(gc_dependencies target result)
  set(found "")
  get_property(queue TARGET ${target} PROPERTY LINK_LIBRARIES)
  while(queue)
    list(POP_FRONT queue library)
    if(TARGET ${library} AND NOT library IN_LIST found)
      list(APPEND found ${library})
      get_property(links TARGET ${library} PROPERTY LINK_LIBRARIES)
      list(APPEND queue ${links})
    endif()
  endwhile()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Call once all targets are made.
function(gc_check_layers)
  set(script ${PROJECT_SOURCE_DIR}/tools/cmake/CheckIncludes.cmake)
  get_property(layers GLOBAL PROPERTY GC_LAYERS)
  foreach(target IN LISTS layers)
    get_property(folder TARGET ${target} PROPERTY GC_FOLDER)
    get_property(portable TARGET ${target} PROPERTY GC_PORTABLE)
    gc_dependencies(${target} libraries)
    set(allowed ${folder})
    foreach(library IN LISTS libraries)
      get_property(its_folder TARGET ${library} PROPERTY GC_FOLDER)
      get_property(is_portable TARGET ${library} PROPERTY GC_PORTABLE)
      if(library STREQUAL target)
        message(SEND_ERROR "${folder} depends on itself, through a circle of LIBS")
      elseif(portable AND NOT is_portable)
        message(SEND_ERROR "${folder} is portable, and cannot use ${library}, which is not")
      endif()
      list(APPEND allowed ${its_folder})
    endforeach()

    file(GLOB files CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.h)
    set(stamp ${PROJECT_BINARY_DIR}/${folder}/includes.checked)
    add_custom_command(OUTPUT ${stamp} DEPENDS ${files} ${script} VERBATIM
      COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" "-DALLOWED=${allowed}" -P ${script}
      COMMAND ${CMAKE_COMMAND} -E touch ${stamp})
    add_custom_target(${target}_includes DEPENDS ${stamp})
    add_dependencies(${target} ${target}_includes)
  endforeach()
endfunction()
