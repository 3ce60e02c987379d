#!/bin/sh
# Writes the files that the programs of programs.toml work on into the current folder.
set -eu

printf 'pear 3\napple 10\nApple 2\n\nfig\t7\n  plum 1\nfig\t7\nkiwi 2k\n' > a.txt
printf 'pear 3\napple  10\napple 2\nfig\t7\n  plum 1\nfig\t7\nkiwi 2k\nlime 4' > b.txt
seq 4000 > long.txt
printf 'caf\303\251 \342\202\254 \316\251\n' > utf8.txt
printf '# prices\nname,n,price\nfig,2,1.5\napple,NA,3\nfig,4,2\n' > prices.csv
printf '{"b": [1, 2.50], "a": "caf\303\251"}\n{"b": null, "a": "x"}\n' > two.json

mkdir -p tree/sub tree/empty
cp a.txt long.txt tree
ln -s a.txt tree/link
ln tree/a.txt tree/sub/hard
truncate -s 64k tree/sparse
echo deep > "tree/sub/$(printf 'long-name-%.0s' 1 2 3 4 5 6 7 8 9 10 11)"
find tree -exec touch -h -d 2020-01-01 {} +

cat > main.c <<'END'
#include <stdio.h>
int counter;
static __thread int calls;
int main(void) {
  calls += counter;
  return puts("ok") < 0;
}
END
cat > old.c <<'END'
int printf(const char*, ...);
int shared;
inline int twice(int n) { return 2 * n; }
int main() {
  char byte = 200; // Its sign depends on the compiler.
  int unused;
  for (int i = 0; i < 1; i++) shared += twice(i);
  return sizeof(long) != 8 || byte > 0;
}
END
cat > start.c <<'END'
int status = 1;
int* where = &status;
void _start(void) { __asm__ volatile("syscall" : : "a"(60), "D"(*where - 1)); }
END
gcc -c -fno-pic -ffunction-sections start.c
gcc -g main.c -o main
gcc -g -c main.c

cat > scan.l <<'END'
%%
[a-z]+/[0-9]  { ECHO; }
"é"           { ECHO; }
.|\n          { }
%%
int yywrap(void) { return 1; }
END
cat > sum.y <<'END'
%token NUM
%%
sum: NUM | sum '+' sum | error;
END
cat > doc.xml <<'END'
<?xml version="1.0"?>
<!DOCTYPE doc [<!ELEMENT doc (item*)> <!ELEMENT item (#PCDATA)> <!ENTITY who "world">
<!ATTLIST item kind CDATA "plain">]>
<doc> <item>hello &who;</item> <item><![CDATA[é <]]></item> </doc>
END
cat > de.po <<'END'
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nLanguage: de\n"

#: main.c:3
#, c-format
msgid "%d files"
msgstr "%d Dateien öffnen"

#, fuzzy, c-format
msgid "&Open %s"
msgstr "Öffnen %d"

msgctxt "menu"
msgid "&Quit"
msgstr "Beenden"
END

ppmrainbow -width 36 -height 20 red blue green > picture.ppm
cjpeg picture.ppm > picture.jpg
pnmtotiff -truecolor picture.ppm > picture.tif
pnmtopng picture.ppm > picture.png
pamtogif picture.ppm > picture.gif
sox -R -n -r 44100 -b 16 -c 2 tone.wav synth 0.05 sine 440
tiff2pdf -o picture.pdf picture.tif
openssl genpkey -quiet -algorithm RSA -pkeyopt rsa_keygen_bits:1024 -out key.pem

git init -q -b main repo
cd repo
cp ../a.txt a.txt
git add a.txt
git -c user.name=a -c user.email=a@example.org commit -qm one
cp ../b.txt a.txt
git -c user.name=a -c user.email=a@example.org commit -qam two
cp ../a.txt a.txt
