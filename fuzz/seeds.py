"""Writes small files in each form that a reader knows, for the fuzzer to start from."""

import io
import sys
from pathlib import Path

import numpy as np
from PIL import Image

EXAMPLES = Path(__file__).parent.parent / "examples"
ROOM = ["#####", "#S..#", "#.#.#", "#..E#", "#####"]
WALLS = np.array([[1, 0, 1, 1, 1], [1, 0, 0, 0, 1], [1, 1, 1, 0, 1]])


def example(name: str) -> bytes:
    return (EXAMPLES / name).read_bytes()


def pictures() -> list[bytes]:
    grey = Image.fromarray((255 * (1 - WALLS)).astype(np.uint8).repeat(2, 0).repeat(2, 1))
    forms = [("PNG", mode) for mode in ("1", "L", "P", "RGB", "RGBA", "I;16")]
    files = []
    for form, mode in [*forms, ("BMP", "RGB"), ("JPEG", "L")]:
        grey.convert(mode).save(file := io.BytesIO(), form)
        files.append(file.getvalue())
    return files


def arrays() -> list[bytes]:
    files = []
    for array in (WALLS == 1, WALLS.astype(">f4"), WALLS.T, np.stack([WALLS, WALLS]).astype("u1")):
        np.save(file := io.BytesIO(), array)
        files.append(file.getvalue())
    return files


SEEDS: dict[str, list[str | bytes]] = {
    "board": [example("board.txt"), "Title\nQ,,,\n,,,\n,x,,\n,,,\n", "# note\n|♛|·|\r\n|×|·|\r\n"],
    "dictionary": [
        example("four-words.txt"),
        "rank,word,frequency\n1,face,900\n2,a,0.5\n3,café,-2\n",
        "3\nstrasse/SM\nİı\nмой\t3\nдом;0,5\n",
        'BEE an insect\n"go",7\n# note\nshrug 12\nice cream\n',
    ],
    "graph": [
        example("cycle.txt"),
        'Roads\nsource;target;weight\n"a b";c;1,5\nc;d;2\n',
        "Source,Target,Type\n1,2,Directed\n2,3,Undirected\n",
        "0 1 {'weight': 2}\n1 2 {'weight': 0.5}\n",
        "c note\np sp 3 2\na 1 2 5\na 2 3 1\n",
        "p edge 3 2\ne 1 2\ne 2 3\n",
        "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 1.5\n3 2 2e1\n",
        "%%MatrixMarket matrix array integer general\n2 2\n0\n1\n1\n0\n",
    ],
    "maze": [
        example("maze.txt"),
        "\n".join(ROOM),
        "A title\n\n" + "\r\n".join(",".join(row) for row in ROOM),
        str(WALLS.tolist()).replace("], ", "],\n"),
        "+  +--+\n|     |\n+--+  +\n|     |\n+--+  +\n",
        "o---o---o\n| S     |\no---o   o\n| G     |\no---o---o\n",
        " _ _ \n  |_|\n|_ _ \n",
        "┌ ┬─┐\n│ ╵ │\n└─╴ ┘\n",
        "type octile\nheight 3\nwidth 4\nmap\n.@W.\n..WT\nG.S.\n",
        *pictures(),
        *arrays(),
    ],
    "queries": [
        "r,c,r,c\n1,11,6,6\n(6, 6) (1, 11)\n",
        "version 1\n0\tm.map\t13\t11\t11\t1\t6\t6\t2\n",
    ],
    "universe": [
        example("universe-1.txt"),
        "Title\n2 × 2 × 3 # note\n@,.,g\ns,b,.\n\n.S.\nB.E\n",
        "5 5\n@SGS.\nSBSBG\n.GS.S\nSBGB.\nS.SGE\n",
    ],
}

if __name__ == "__main__":
    target, corpus = sys.argv[1], Path(sys.argv[2])
    # Each of these first bytes chooses other settings.
    heads = [b""] if target in ("board", "queries") else [b"\x00", b"\x06", b"\x1b"]
    for index, seed in enumerate(SEEDS.get(target, [])):
        for head in heads:
            file = head + (seed.encode() if isinstance(seed, str) else seed)
            (corpus / f"seed-{index}-{head.hex()}").write_bytes(file)
