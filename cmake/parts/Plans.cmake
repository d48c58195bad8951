# The reader of saved plans' protobuf message.
find_program(PROTOC NAMES protoc-c protoc REQUIRED)
set(plan_schema ${PROJECT_SOURCE_DIR}/src/terraform/plan)
add_custom_command(OUTPUT ${GENERATED}/tfplan.pb-c.c ${GENERATED}/tfplan.pb-c.h
                   COMMAND ${PROTOC} --c_out=${GENERATED} --proto_path=${plan_schema}
                           ${plan_schema}/tfplan.proto
                   DEPENDS ${plan_schema}/tfplan.proto)
target_sources(core PRIVATE ${GENERATED}/tfplan.pb-c.c ${GENERATED}/tfplan.pb-c.h)
