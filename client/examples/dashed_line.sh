#!/bin/sh
# Wins dashed-line over the line protocol: parley play dashed-line -- sh dashed_line.sh
read -r _ length
while [ "$length" -gt 10 ]; do
  printf 'forward 4\npenUp\nforward 6\npenDown\n'
  length=$((length - 10))
done
if [ "$length" -gt 0 ]; then echo "forward $((length - 1))"; fi
echo return
