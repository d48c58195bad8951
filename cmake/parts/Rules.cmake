# rules/**/*.yaml become constant tables in `core`, read by the same loader as users' rules.
find_sources(sources rulegen)
add_executable(rulegen ${sources} src/tools/load.c)
target_link_libraries(rulegen PRIVATE base)

file(GLOB_RECURSE rule_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} rules/*.yaml)
add_custom_command(OUTPUT ${GENERATED}/rules.c
                   COMMAND rulegen ${GENERATED}/rules.c ${rule_files}
                   DEPENDS rulegen ${rule_files}
                   WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                   COMMENT "Compiling the rule files")
target_sources(core PRIVATE ${GENERATED}/rules.c)
