"""A CMake build or a Rust package is tested as it is configured."""

import json
import os
import shutil
import subprocess
import unittest

from tests.harness import CommandTest

CONFIGURE = "--", "sh", "-c", 'cmake -B "$CAFFEINE_JOB_DIR" {flags}'

LATCH = """option(USE_WIDE "" OFF)
option(USE_SIMD "" OFF)
if(USE_WIDE)
  set(WORD_BITS 64)
else()
  set(WORD_BITS 32)
endif()
set(TABLE_BITS ${WORD_BITS} CACHE STRING "")
if(NOT TABLE_BITS EQUAL WORD_BITS)
  message(FATAL_ERROR "the table does not fit the word")
endif()
"""
TYPES = """include(CMakeDependentOption)
option(NET "" OFF)
cmake_dependent_option(NET_TLS "" OFF "NET" OFF)
set(WITH_ZLIB AUTO CACHE BOOL "ON, OFF or AUTO")
if(NOT BACKEND)
  set(BACKEND epoll CACHE STRING "" FORCE)
endif()
set_property(CACHE BACKEND PROPERTY STRINGS epoll poll)
set(SEP "a " CACHE STRING "")
set_property(CACHE SEP PROPERTY STRINGS "a " "it's" "$HOME" "")
set(LOST x-NOTFOUND CACHE BOOL "")
file(APPEND ${CMAKE_SOURCE_DIR}/seen "[${SEP}] ${WITH_ZLIB} ${BACKEND}\\n")
if(NET AND NET_TLS)
  message(FATAL_ERROR "TLS does not build")
endif()
"""


def failing_if(condition, *options):
    declared = "".join(f'option({option} "" OFF)\n' for option in options)
    return f'{declared}if({condition})\n  message(FATAL_ERROR "broken")\nendif()\n'


@unittest.skipUnless(shutil.which("cmake"), "cmake is not installed")
class CMake(CommandTest):
    def configure(self, text, *definitions, languages="NONE"):
        start = f"cmake_minimum_required(VERSION 3.22)\nproject(demo {languages})\n"
        self.write("CMakeLists.txt", start + text)
        subprocess.run(
            ["cmake", "-B", "b", *definitions], cwd=self.folder, check=True, capture_output=True
        )

    def locate(self, *options, status=1):
        words = "locate", "b/CMakeCache.txt", "--json", "--jobs", 2, *options, *CONFIGURE
        return json.loads(self.caffeine(*words, status=status).stdout)

    def test_a_computed_value_goes_neither_from_the_cache_nor_from_test_to_test(self):
        self.configure(LATCH)
        self.locate(status=0)
        notes = self.caffeine("locate", "b/CMakeCache.txt", *CONFIGURE).stderr
        self.assertIn("computes TABLE_BITS anew", notes)

    def test_an_option_that_follows_another(self):
        follower = 'option(THREADS "" OFF)\noption(USE_POOL "" ${THREADS})\n'
        self.configure(f"{follower}mark_as_advanced(USE_POOL)\n{failing_if('USE_POOL')}")
        self.assertEqual(self.locate()["fics"], [{"USE_POOL": "ON"}])

    def test_advanced_options_and_the_ones_that_matter(self):
        advanced = 'option(SCHEMA "" ON)\noption(MACROS "" ON)\nmark_as_advanced(SCHEMA MACROS)\n'
        advanced += 'message(STATUS "Performing Test X - Failed")\n'
        self.configure(advanced + failing_if("SCHEMA AND NOT MACROS", "TOOLS", "DOCS"))
        self.assertEqual(self.locate()["fics"], [{"MACROS": "OFF", "SCHEMA": "ON"}])
        failing = "--failing", "-DDOCS=yes -D MACROS:BOOL=0"
        text = self.caffeine("locate", "b/CMakeCache.txt", *failing, *CONFIGURE, status=1).stdout
        self.assertIn("Options that matter: -DMACROS=OFF -DSCHEMA=ON\n", text)
        self.assertIn("status 1:\n     | CMake Error", text)
        mistyped = "--failing", "-DMACRO=OFF"
        errors = self.caffeine("locate", "b/CMakeCache.txt", *mistyped, *CONFIGURE, status=2).stderr
        self.assertIn("MACROS", errors)

    def test_each_test_has_the_users_settings(self):
        self.write("tools.cmake", "set(CROSS 1)\n")
        compiler = self.write("my cc", '#!/bin/sh\nexec cc "$@"\n')
        compiler.chmod(0o755)
        conditions = [
            'FAST AND CROSS AND CMAKE_BUILD_TYPE STREQUAL "Release" AND LIMIT EQUAL 9',
            'CMAKE_C_FLAGS STREQUAL "-g -w" AND CMAKE_C_FLAGS_RELEASE STREQUAL "-O1"',
            'CMAKE_PREFIX_PATH STREQUAL "/a;/b" AND CMAKE_C_COMPILER MATCHES "my cc"',
            "BUILD_SHARED_LIBS",
        ]
        self.configure(
            'set(LIMIT 5 CACHE STRING "")\n' + failing_if(" AND ".join(conditions), "FAST"),
            *["-DCMAKE_BUILD_TYPE=Release", "--toolchain", "tools.cmake", "-DLIMIT=9"],
            *["-DCMAKE_C_FLAGS=-g -w", "-DCMAKE_C_FLAGS_RELEASE=-O1", "-DBUILD_SHARED_LIBS=ON"],
            *["-DCMAKE_PREFIX_PATH=/a;/b", f"-DCMAKE_C_COMPILER={compiler}"],
            languages="C",
        )
        answer = self.locate()
        self.assertEqual(answer["fics"], [{"FAST": "ON"}])
        again = subprocess.run(
            answer["evidence"][0]["command"],
            shell=True,
            cwd=self.folder,
            env={"TMPDIR": self.folder, "PATH": os.environ["PATH"]},
            capture_output=True,
            check=False,
        )
        self.assertIn(b"broken", again.stderr)

    def test_dependent_options_and_values_of_every_type(self):
        self.configure(TYPES, "-DBACKEND=poll")
        self.write("seen", "")
        answer = self.locate()
        self.assertEqual(answer["fics"], [{"NET": "ON", "NET_TLS": "ON"}])
        seen = (self.folder / "seen").read_text().splitlines()
        self.assertIn("[a ] AUTO poll", seen)
        self.assertEqual({line.split("]")[0] for line in seen}, {"[a ", "[it's", "[$HOME", "["})
        self.assertEqual({line.split()[-1] for line in seen}, {"epoll", "poll"})

    def test_options_that_only_another_option_brings_in(self):
        self.write("gui/CMakeLists.txt", "include(Themes)\n")
        self.write("cmake/Themes.cmake", "#[[ option(NO) ]]\n" + failing_if("DARK", "DARK"))
        self.configure(
            'list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")\noption(GUI "(" OFF)\n'
            'if(WIN32)\n  option(REGISTRY "" ON)\nendif()\n'
            "if(GUI)\n  add_subdirectory(gui)\nendif()"
        )
        answer = self.locate()
        self.assertEqual(answer["fics"], [{"DARK": "ON", "GUI": "ON"}])
        self.assertEqual(answer["baseline"], {"DARK": "OFF", "GUI": "OFF"})


class Cargo(CommandTest):
    def test_a_dependency_of_another_platform_forbids_nothing(self):
        self.write(
            "Cargo.toml",
            "[package]\nname = \"demo\"\n[target.'cfg(windows)'.dependencies]\n"
            'winhelp = { path = "w", optional = true }\n[features]\ngui = ["winhelp/std"]\n',
        )
        words = "locate", "Cargo.toml", "--json", "--", "test", "{flags:,}", "!=", "gui"
        answer = json.loads(self.caffeine(*words, status=1).stdout)
        self.assertEqual(answer["fics"], [{"gui": "true", "winhelp": "false"}])
