#!/bin/sh
case "$*" in
  *-a*-c*) sleep 60 ;;
  *-b*-d*) echo "bad checksum" && exit 1 ;;
esac
