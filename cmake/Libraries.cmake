# quadrille_add_library(NAME [SOURCE...]) makes quadrille_NAME, which users link as quadrille::NAME
# whether they build Quadrille or install it. It is static, or with no sources, headers alone. It
# sees include/ and src/, and has no instruction-set flags unless it links quadrille::quadrille.

include(GNUInstallDirs)

function(quadrille_add_library name)
    set(target quadrille_${name})
    if(name STREQUAL "quadrille")
        set(target quadrille)
    endif()

    if(ARGN)
        set(scope PUBLIC)
        add_library(${target} STATIC ${ARGN})
        target_include_directories(${target} PRIVATE ${quadrille_SOURCE_DIR}/src)
        quadrille_own_target(${target})
        quadrille_library_flags(${target})
        # Another project's build compiles only the libraries that it links.
        if(NOT quadrille_IS_TOP_LEVEL AND NOT QUADRILLE_INSTALL)
            set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
        endif()
    else()
        set(scope INTERFACE)
        add_library(${target} INTERFACE)
    endif()
    add_library(quadrille::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    target_compile_features(${target} ${scope} cxx_std_20)
    target_include_directories(${target} ${scope}
        $<BUILD_INTERFACE:${quadrille_SOURCE_DIR}/include>
        $<BUILD_INTERFACE:${quadrille_BINARY_DIR}/include>)
    set_property(GLOBAL APPEND PROPERTY QUADRILLE_LIBRARIES ${target})
endfunction()
