find_package(PNG REQUIRED)
find_package(nlohmann_json REQUIRED)

# The command's tests use it too.
add_library(gltf_builder STATIC builder/gltf_builder.cpp)
target_compile_features(gltf_builder PUBLIC cxx_std_20)
target_compile_options(gltf_builder PRIVATE -O0)
target_include_directories(gltf_builder PUBLIC ..)
target_link_libraries(gltf_builder PRIVATE nlohmann_json::nlohmann_json)
quadrille_own_target(gltf_builder)

quadrille_add_tests(model quadrille::model gltf_builder PNG::PNG)
target_compile_options(model_tests PRIVATE -O0)

add_executable(model_fuzzer EXCLUDE_FROM_ALL fuzz/load_model.cpp)
target_link_libraries(model_fuzzer PRIVATE quadrille::model)
target_link_options(model_fuzzer PRIVATE -fsanitize=fuzzer)
quadrille_own_target(model_fuzzer)
