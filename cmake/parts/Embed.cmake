# Each file under src/ in a folder named `embedded` becomes a header, "embedded/NAME.h", that
# defines its text as `embedded_NAME`, with `_` for each other character of the name.
file(GLOB_RECURSE embedded_files CONFIGURE_DEPENDS src/*)
list(FILTER embedded_files INCLUDE REGEX "/src/.*/embedded/[^/]+$")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${embedded_files})
foreach(path ${embedded_files})
  get_filename_component(name ${path} NAME)
  string(MAKE_C_IDENTIFIER embedded_${name} symbol)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  file(CONFIGURE OUTPUT ${GENERATED}/embedded/${name}.h @ONLY
       CONTENT "#pragma once\n\nstatic const char @symbol@[] = \"@bytes@\";\n")
endforeach()
