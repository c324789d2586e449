# libsconce as the target sconce::sconce, for add_subdirectory, FetchContent and find_package.
cmake_minimum_required(VERSION 3.16)

file(STRINGS sconce.h version REGEX "define SC_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(sconce VERSION ${version} LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(SCONCE_INSTALL "Install libsconce, its header and its CMake package" ${is_top_level})
if(is_top_level AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.c collision/*.c game/*.c)
add_library(sconce ${sources})
add_library(sconce::sconce ALIAS sconce)
set_target_properties(sconce PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON INTERPROCEDURAL_OPTIMIZATION OFF SOVERSION 0)
if(NOT BUILD_SHARED_LIBS)
    target_compile_definitions(sconce PRIVATE SC_STATIC)
endif()
if(UNIX)
    target_link_libraries(sconce PUBLIC m)
endif()

# A game sees sconce.h alone, since it may well have a game/game.h of its own. For the same reason
# the library's own folder comes before any that it inherits.
configure_file(sconce.h include/sconce.h COPYONLY)
target_include_directories(sconce BEFORE
    PRIVATE ${PROJECT_SOURCE_DIR}
    INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# These follow the game's flags, so that none of those changes a hash.
if(MSVC)
    target_compile_options(sconce PRIVATE /fp:precise)
else()
    file(STRINGS exact_flags.txt exact_flags)
    target_compile_options(sconce PRIVATE ${exact_flags})
endif()

if(SCONCE_INSTALL)
    set(package ${CMAKE_INSTALL_LIBDIR}/cmake/sconce)
    write_basic_package_version_file(sconce-config-version.cmake COMPATIBILITY AnyNewerVersion)
    install(TARGETS sconce EXPORT sconce)
    install(FILES sconce.h TYPE INCLUDE)
    install(EXPORT sconce NAMESPACE sconce:: FILE sconce-config.cmake DESTINATION ${package})
    install(FILES ${PROJECT_BINARY_DIR}/sconce-config-version.cmake DESTINATION ${package})
endif()
