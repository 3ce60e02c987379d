#!/bin/sh
printf '? 0 0 1\n? 0 1 1\n# A7 VIOLATED\n! -1 0 1\na remark\n'
exec cat >/dev/null
