# cmake -DFOLDER=common/sim/pieces -DOUTPUT=pieces.c -P CompilePieces.cmake
#
# Writes the pieces of `ascent` as C: see sim/ascent.h. The map reader cannot do this, as it is
# built on the simulation that needs the result.
#
# A piece is an 800x640 Tiled map in FOLDER/ZONE/, with at most 16 boxes in a variant. Its object
# layers are `safe` (the safe line), `extra` (for both variants), `a` and `b`. The lowest safe ledge
# is one-way, with its top 20 px up, over at least x 280 to 520. The property `opens` marks a zone's
# opener, and `needs` names a `kick` or `double_jump` on the safe line.

cmake_minimum_required(VERSION 3.22)

# The value of a custom property of a map or an object, or FALLBACK.
function(read_property result json name fallback)
  set(${result} ${fallback} PARENT_SCOPE)
  string(JSON count ERROR_VARIABLE none LENGTH "${json}" properties)
  while(count)
    math(EXPR count "${count} - 1")
    string(JSON its_name GET "${json}" properties ${count} name)
    if(its_name STREQUAL name)
      string(JSON value GET "${json}" properties ${count} value)
      set(${result} ${value} PARENT_SCOPE)
    endif()
  endwhile()
endfunction()

# An object as "TOP|INITIALISER", so that a list of them sorts by height.
function(read_box result object path)
  string(JSON kind ERROR_VARIABLE none GET "${object}" class) # Tiled 1.9's name for it
  if(NOT kind)
    string(JSON kind GET "${object}" type)
  endif()
  foreach(field x y width height)
    string(JSON ${field} GET "${object}" ${field})
    if(NOT ${field} MATCHES "^[0-9]+$")
      message(FATAL_ERROR "${path}: a ${kind} has ${field} ${${field}}: snap it to whole pixels")
    endif()
  endforeach()
  read_property(heading "${object}" heading right)
  read_property(travel "${object}" travel 0)
  math(EXPR top "640 - ${y}")
  math(EXPR bottom "${top} - ${height}")
  string(TOUPPER "{BOX_${kind}, ${x}, ${bottom}, ${width}, ${height}, HEADING_${heading}, ${travel}}" box)
  set(${result} "${top}|${box}" PARENT_SCOPE)
endfunction()

# Sets `piece` to a TowerPiece's initialiser, and `opens` to whether it opens its zone.
function(read_piece path)
  file(READ ${path} map)
  string(JSON layers LENGTH "${map}" layers)
  while(layers)
    math(EXPR layers "${layers} - 1")
    string(JSON name GET "${map}" layers ${layers} name)
    if(NOT name MATCHES "^(safe|extra|a|b)$")
      message(FATAL_ERROR "${path}: expected the layers safe, extra, a and b, found '${name}'")
    endif()
    string(JSON objects GET "${map}" layers ${layers} objects)
    string(JSON count LENGTH "${objects}")
    while(count)
      math(EXPR count "${count} - 1")
      string(JSON object GET "${objects}" ${count})
      read_box(box "${object}" ${path})
      list(APPEND layer_${name} "${box}")
    endwhile()
  endwhile()

  foreach(name safe extra a b)
    list(SORT layer_${name} COMPARE NATURAL)
    list(APPEND boxes ${layer_${name}})
    list(LENGTH boxes end_${name})
  endforeach()
  if(end_b GREATER 32)
    message(FATAL_ERROR "${path}: a piece may have 32 boxes, and this has ${end_b}")
  endif()
  list(TRANSFORM boxes REPLACE "^.*\\|" "")
  list(JOIN boxes ",\n  " boxes)
  math(EXPR in_a "(1 << ${end_a}) - 1")
  math(EXPR in_b "(1 << ${end_b}) - (1 << ${end_a}) + (1 << ${end_extra}) - 1")

  read_property(needs "${map}" needs "")
  string(TOUPPER "0 ${needs}" needs)
  string(REGEX REPLACE "[ ,]+([A-Z_]+)" " | NEEDS_\\1" needs "${needs}")
  read_property(opens "${map}" opens OFF)
  cmake_path(GET path STEM name)
  set(opens ${opens} PARENT_SCOPE)
  set(piece "{\"${name}\", (const LevelBox[]){\n  ${boxes}},\n  ${end_b}, ${end_safe}, ${needs}, {${in_a}U, ${in_b}U}},\n"
      PARENT_SCOPE)
endfunction()

set(code "#include \"sim/ascent.h\"\nconst PieceGroup ascent_pieces[] = {\n")
file(GLOB zones ${FOLDER}/*)
foreach(zone IN LISTS zones)
  set(openers "")
  set(others "")
  file(GLOB paths ${zone}/*.tmj)
  foreach(path IN LISTS paths)
    read_piece(${path})
    if(opens)
      list(APPEND openers "${piece}")
    else()
      list(APPEND others "${piece}")
    endif()
  endforeach()
  list(LENGTH paths count)
  list(LENGTH openers opener_count)
  string(JOIN "" pieces ${openers} ${others})
  string(APPEND code "{(const TowerPiece[]){\n${pieces}}, ${count}, ${opener_count}},\n")
endforeach()
file(WRITE ${OUTPUT} "${code}};\n")
