//! Mazes in the forms that people have them.

use std::io::Cursor;

use backtrail::{
    Result, Search,
    maze::{Format, Maze, Pattern, Queries, Reading},
};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

/// A reading from flags such as `from=0,0 wall=X`.
fn reading(flags: &str) -> Reading {
    let flag = |name| flags.split(' ').find_map(|flag| flag.strip_prefix(name)).map(String::from);
    let threshold = flag("threshold=").map(|grey| grey.parse().unwrap());
    Reading { wall: flag("wall="), threshold, from: flag("from="), to: flag("to=") }
}

fn solve(file: impl AsRef<[u8]>, flags: &str) -> Result<(Maze, Option<Vec<u32>>)> {
    let maze = Maze::parse(file.as_ref(), &reading(flags))?;
    let path = maze.shortest_path(&Search::new())?;
    Ok((maze, path))
}

/// The ends and the length of the shortest path, or the complaint.
fn outcome(file: impl AsRef<[u8]>, flags: &str) -> String {
    match solve(file, flags) {
        Ok((maze, Some(path))) => {
            let [first, last] = [0, path.len() - 1].map(|at| maze.vertex_name(path[at]));
            format!("{first} to {last} in {}", maze.length(&path))
        }
        Ok((_, None)) => "no path".into(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn dialects_of_one_maze_agree() {
    let files = [
        "s+t\n + \n   \n",
        "3 3\ns+t\n +\n\n",
        "3,3\r\n\r\nS#E\r\n.#.\r\n...\r\n\r\n",
        "3 x 3\rA█B\r·█·\rOOO",
        "\u{feff}Maze 1\n======\n\n^#E\n.#.\n...\n\n\n",
        "Test\nS#G  \n.#.\n... \n",
        "P%.\n % \n   ",
        "S1F\n\n010\n\n000",
        "```\nsep=;\nS;1E+00;E\n;;\n0;1;0\n0;0;0\n```",
        "S,1,E\n0,1,0\n0,0,0\n,,\n",
        "Floor plan;;\n;;\nS;1;E;\n0;1;0;\n0;0;0;\n",
        "\"S\"\t\"#\"\t\"E\"\n.\t#\t.\n.\t.\t.",
        "[['S', 1, 'E'],\n [0, 1, 0],\n [0, 0, 0]]",
        "  S # E\n  . # .\n  . . .",
        "S  1.0e+00  E\n0.0  1.0  0.0\n0  0  0",
    ];
    for file in files {
        assert_eq!(outcome(file, ""), "0,0 to 0,2 in 6", "{file:?}");
    }
    assert_eq!(outcome("mXc\n-X-\n---", "wall=X from=M to=c"), "0,0 to 0,2 in 6");
    assert_eq!(outcome("213\n010\n000", "from=2 to=3"), "0,0 to 0,2 in 6");
    assert_eq!(outcome("1 0\n1 0\n0 0\n", "from=0,1 to=2,0"), "0,1 to 2,0 in 3");
    assert_eq!(outcome("1 1\n0 0\n", "from=1,0 to=1,1"), "1,0 to 1,1 in 1");
    assert_eq!(outcome("E..S.E\n", ""), "0,3 to 0,5 in 2");
}

#[test]
fn blanks_outside_the_outer_wall_are_no_way_round() {
    let cases = [
        ("  #####  \n     ##\n  ## ##\n     ##  \n  #####\n     \n", "1,2 to 3,2 in 6"),
        (" #####\nS   ##\n ### #\nE    #\n #####\n", "no path"),
        ("######\n#S # \n####\n#  # \n#  E\n######", "no path"),
        ("####\n#s  \n#### \n#t  \n########\n#      #\n########", "no path"),
        ("S#E \n.#. \n    \n", "no path"),
    ];
    for (file, right) in cases {
        assert_eq!(outcome(file, ""), right, "{file}");
    }
    assert_eq!(outcome("  ###\n    #\n### #\n#   #\n## ##", "from=0,0 to=4,2"), "0,0 to 4,2 in 8");
}

#[test]
fn line_drawings_have_rooms() {
    let files = [
        "Rooms\n-----\n+--+--+\n|s |t |\n+  +  +\n|     |\n+--+--+\n",
        "o---o---o\n| S | G |\no   o   o\n|       |\no---o---o\n",
        "2 2\n - - \n|S|F|\n     \n|. .|\n - - \n",
        "+  +  +\n|  |  |\n+  +  +\n|     |\n+--+--+\n",
        "┌───┬───┐\n│ A │ B │\n│   ╵   │\n│       │\n└───────┘\n",
    ];
    for file in files {
        assert_eq!(outcome(file, ""), "0,0 to 0,1 in 3", "{file}");
    }
    let (maze, path) = solve(files[1], "").unwrap();
    let drawn = "o---o---o\n| S | G |\no O o O o\n| O O O |\no---o---o\n";
    assert_eq!(maze.draw(&path.unwrap()).unwrap(), drawn);
}

#[test]
fn answers_keep_the_dialect() {
    for (file, drawn) in
        [("S, 1, E\n0, 0, 0", "S, 1, E\nO, O, O\n"), ("2 3\ns█t\n\n", "s█t\nOOO\n")]
    {
        let (maze, path) = solve(file, "").unwrap();
        assert_eq!(maze.draw(&path.unwrap()).unwrap(), drawn);
    }
}

#[test]
fn complaints_name_the_cause_and_the_remedy() {
    let cases = [
        ("", "", "no maze"),
        ("S.E\n.X.", "", "line 2: 'X' is no known wall"),
        ("sxt\n...", "", "line 1: 'x'"),
        ("S.E", "wall=X", "no wall that is written"),
        ("#S#\n\n#E#", "", "line 2: an empty line"),
        ("Infinity,1,0\n0,0,0", "", "line 1: \"Infinity\" is not one cell"),
        ("ss t", "", "2 cells are marked"),
        ("S.E.G", "", "settle it with --to"),
        ("###\n# #\n###", "", "has 0 gaps"),
        ("###\n#  \n###", "", "has 1 gap, at 1,2"),
        ("%PDF-1.4\n\0", "", "PDF document"),
        ("<?xml version='1.0'?>\n<svg>", "", "SVG drawing"),
        ("II*\0\0\0", "", "TIFF pictures cannot be read"),
        ("3 2\nst\n", "", "promises 3 rows"),
        ("2 3\ns.\n..\n.t\n", "", "swap"),
        ("1 2\ns.t\n", "", "line 2: this row has 3 cells"),
        ("99999999999999999999999 3\ns.t", "", "too large"),
        ("S#.\n..E", "from=0,1", "0,1 is a wall; the row comes first"),
        ("S#.\n..E", "to=2,0", "swapped, give 0,2"),
        ("S#.\n..E", "to=1,1,1", "give 2 coordinates"),
        ("S#.\n..E", "to=q", "no cell is marked 'q'"),
        ("S.E", "threshold=9", "for pictures"),
        ("+--+--+\n|s  |t|\n+--+--+", "", "line 2: the walls of this line drawing"),
        ("type octile\nheight 3\nwidth 1\nmap\n.\n", "", "promises 3 rows"),
    ];
    for (file, flags, words) in cases {
        assert!(outcome(file, flags).contains(words), "{file:?}: {}", outcome(file, flags));
    }
}

#[test]
fn moving_ai_water_is_left_but_not_entered_and_x_comes_first() {
    let map = "type octile\nheight 2\nwidth 4\nmap\nWWSG\n@OT.\n";
    assert_eq!(outcome(map, "from=0,0 to=1,3"), "0,0 to 1,3 in 4");
    assert_eq!(outcome(map, "from=1,3 to=0,0"), "no path");
    let maze = Maze::parse(map.as_bytes(), &Reading::default()).unwrap();
    assert!(maze.to_graph().unwrap().is_directed());
    let distances = maze.clone().with_start(7).unwrap().distances(&Search::new()).unwrap();
    assert_eq!([1, 2].map(|cell| distances.get(cell)), [None, Some(2.0)]);

    let queries = |file: &str| Queries::parse(file.as_bytes(), &maze);
    let scenario = queries("version 1\n0\tmy map.map\t4\t2\t1\t0\t3\t1\t3\n").unwrap();
    let plain = queries("from,,to,\r\n0;1.0;1e0;3\r\n\r\n").unwrap();
    assert_eq!((scenario.ends, scenario.diagonal), (vec![[1, 7]], true));
    assert_eq!((plain.ends, plain.diagonal), (vec![[1, 7]], false));
    for (file, words) in [
        ("version 1\n0 m 2 4 0 0 0 0 0", "for a map of 4 × 2"),
        ("0,0,0,1\n1,0,0,0", "line 2: 1,0 is a wall"),
    ] {
        assert!(queries(file).unwrap_err().to_string().contains(words));
    }
}

fn npy(descr: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

#[test]
fn arrays_of_every_type_and_order_agree() {
    let walls = [0u8, 1, 0, 0, 0, 0];
    let of = |bytes: fn(u8) -> Vec<u8>| walls.map(bytes).concat();
    let cases = [
        (npy("|b1", "False", "(2, 3)", &walls), ""),
        (npy("|u1", "True", "(2, 3)", &[0, 0, 1, 0, 0, 0]), ""),
        (npy(">i4", "False", "(2L, 3L)", &of(|wall| i32::from(wall).to_be_bytes().into())), ""),
        (npy("<f8", "False", "(2, 3)", &of(|wall| f64::from(wall).to_le_bytes().into())), ""),
        (npy("<f2", "False", "(2, 3)", &of(|wall| vec![0, wall * 0x3c])), ""),
        (npy("|i1", "False", "(2, 3)", &[1, 255, 7, 1, 0, 1]), "wall=-1,9"),
    ];
    for (file, wall) in cases {
        assert_eq!(outcome(file, &format!("from=0,0 to=0,2 {wall}")), "0,0 to 0,2 in 4");
    }
    assert_eq!(outcome(npy("|b1", "False", "(6,)", &walls), "from=2 to=5"), "2 to 5 in 3");
    assert!(outcome(npy("|u1", "False", "(2,)", &[0, 2]), "").contains("--wall"));
    assert!(outcome(npy("|b1", "False", "(9, 9)", &walls), "").contains("promises 9 × 9"));
    assert!(outcome(npy("|O", "False", "(6,)", &walls), "").contains("no plain numbers"));
    assert!(outcome(npy("|b1", "False", &"[".repeat(99), &walls), "").contains("no plain numbers"));
    assert!(
        outcome(npy("|b1", "False", "(9999999999, 9999999999)", &[]), "").contains("too large")
    );
    assert!(
        outcome(npy("|b1", "False", &format!("({})", "1,".repeat(65)), &[0]), "").contains("axes")
    );
    assert!(outcome(&npy("|b1", "False", "(6,)", &walls)[..20], "").contains("damaged"));
}

/// Walls eight pixels thick in a margin, with gaps at the top and the bottom.
fn thick_maze(background: [u8; 4]) -> RgbaImage {
    let rows = ["       ", " # ### ", " #   # ", " ### # ", "       "].map(str::as_bytes);
    let is_wall = |x: u32, y: u32| rows[y as usize / 8][x as usize / 8] == b'#';
    RgbaImage::from_fn(56, 40, |x, y| Rgba(if is_wall(x, y) { [0, 0, 0, 255] } else { background }))
}

fn encode(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn pictures_of_every_kind_agree() {
    let white = DynamicImage::from(thick_maze([255; 4]));
    let files = [
        encode(thick_maze([0; 4]), ImageFormat::Png),
        encode(white.to_luma16(), ImageFormat::Png),
        encode(DynamicImage::from(thick_maze([0; 4])).to_luma_alpha8(), ImageFormat::Png),
        encode(white.to_rgb8(), ImageFormat::Bmp),
        encode(white.to_rgba8(), ImageFormat::Gif),
        encode(white.to_rgb8(), ImageFormat::WebP),
        encode(white.to_rgb8(), ImageFormat::Jpeg),
    ];
    for file in files {
        assert_eq!(outcome(&file, ""), "8,20 to 31,35 in 38");
        assert!(outcome(&file, "from=0,0").contains("outside the outer wall"));
        assert!(outcome(&file[..file.len() * 2 / 3], "").contains("cannot be read"));
    }
    let grey = encode(thick_maze([150, 150, 150, 255]), ImageFormat::Png);
    assert_eq!(outcome(grey, "threshold=100"), "8,20 to 31,35 in 38");

    let mut spotted = thick_maze([255; 4]);
    spotted.put_pixel(17, 17, Rgba([200, 0, 0, 255]));
    spotted.put_pixel(33, 36, Rgba([0, 120, 0, 255]));
    assert_eq!(outcome(encode(spotted, ImageFormat::Png), ""), "31,33 to 17,17 in 30");
}

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];

/// A round maze with soft edges, 240 pixels wide. Its rings have gaps at these angles, outermost
/// first, and a wall between the outer two makes the way between their gaps the long one.
fn round_maze(gaps: &[f64], wall: [u8; 3], ground: [u8; 3]) -> RgbaImage {
    RgbaImage::from_fn(240, 240, |x, y| {
        let (x, y) = (f64::from(x) - 120.0, f64::from(y) - 120.0);
        let (radius, angle) = (x.hypot(y), y.atan2(x).to_degrees());
        let rings =
            [(90.0, gaps), (75.0, &[0.0]), (60.0, &[-135.0]), (45.0, &[0.0]), (30.0, &[90.0])];
        let to_ring = |(ring, gaps): (f64, &[f64])| {
            let is_gap = gaps.iter().any(|gap| (angle - gap).to_radians().abs() * ring < 7.0);
            if is_gap { 9.0 } else { (radius - ring).abs() }
        };
        let to_bar = if (75.0..90.0).contains(&radius) && y < 0.0 { x.abs() } else { 9.0 };
        let share = (1.6 - rings.map(to_ring).into_iter().fold(to_bar, f64::min)).clamp(0.0, 1.0);
        let mix =
            |i: usize| (f64::from(wall[i]) * share + f64::from(ground[i]) * (1.0 - share)) as u8;
        Rgba([mix(0), mix(1), mix(2), 255])
    })
}

fn with_blocks(mut picture: RgbaImage, colour: [u8; 3], blocks: &[[u32; 4]]) -> RgbaImage {
    for &[top, left, bottom, right] in blocks {
        for (y, x) in (top..bottom).flat_map(|y| (left..right).map(move |x| (y, x))) {
            picture.put_pixel(x, y, Rgba([colour[0], colour[1], colour[2], 255]));
        }
    }
    picture
}

/// Asserts that the path leads from near one place to near another, and returns its length.
#[track_caller]
fn leads(file: &[u8], flags: &str, places: [[usize; 2]; 2]) -> usize {
    let (maze, path) = solve(file, flags).unwrap();
    let path = path.expect("there is a path");
    for (end, place) in [path[0], path[path.len() - 1]].into_iter().zip(places) {
        assert!(
            maze.position(end).zip(place).all(|(at, near)| at.abs_diff(near) < 12),
            "{}",
            outcome(file, flags)
        );
    }
    path.len()
}

#[test]
fn a_drawn_maze_is_solved_within_its_outline_whatever_is_around_it() {
    let round = |wall, ground| round_maze(&[-120.0, -45.0], wall, ground);
    let plain = || round(BLACK, WHITE);
    let letters =
        Vec::from_iter((0..12).map(|letter| [14, 60 + 10 * letter, 24, 66 + 10 * letter]));
    let border = [[2, 2, 4, 238], [236, 2, 238, 238], [2, 2, 238, 4], [2, 236, 238, 238]];
    let png = |picture| encode(picture, ImageFormat::Png);
    let files = [
        (png(plain()), ""),
        (png(with_blocks(plain(), BLACK, &letters)), ""),
        (png(with_blocks(plain(), [200, 0, 0], &letters)), ""),
        (png(with_blocks(plain(), BLACK, &border)), ""),
        (png(with_blocks(plain(), [0, 0, 200], &[[30, 66, 35, 71], [44, 190, 49, 195]])), ""),
        (png(with_blocks(round([30, 80, 220], WHITE), BLACK, &letters[..4])), ""),
        (png(round([91, 58, 26], [245, 222, 179])), ""),
        (png(round(WHITE, [17; 3])), "wall=light"),
        (encode(DynamicImage::from(plain()).to_rgb8(), ImageFormat::Jpeg), ""),
    ];
    for (case, (file, flags)) in files.iter().enumerate() {
        // Round the outside it is under 200.
        let length = leads(file, flags, [[42, 75], [56, 184]]);
        assert!((470..530).contains(&length), "{case}: {length}");
    }
    assert!(outcome(&files[7].0, "").contains("--wall light"));
    assert!(outcome(&files[0].0, "from=38,60").contains("outside the outer wall"));
}

#[test]
fn a_jpeg_is_not_padded_to_the_size_that_it_claims() {
    let mut file = encode(DynamicImage::from(thick_maze([255; 4])).to_rgb8(), ImageFormat::Jpeg);
    let frame = file.windows(2).position(|marker| marker == b"\xff\xc0").unwrap();
    file[frame + 5..frame + 9].fill(0x20);
    assert!(outcome(file, "").contains("promises more pixels"));
}

#[test]
fn one_gap_leads_to_the_spot_or_else_the_room_in_the_middle() {
    let one_gap = || round_maze(&[-45.0], BLACK, WHITE);
    leads(&encode(one_gap(), ImageFormat::Png), "", [[56, 184], [120, 120]]);
    // The blurred edge of a dark spot is too grey to be a colour, and dark enough for a wall.
    let spotted = with_blocks(one_gap(), [130, 180, 130], &[[116, 49, 124, 57]]);
    let spotted = with_blocks(spotted, [0, 100, 0], &[[117, 50, 123, 56]]);
    leads(&encode(spotted, ImageFormat::Png), "", [[120, 53], [56, 184]]);
}

#[test]
fn a_thick_line_covers_no_wall_and_crosses_none() {
    let old = round_maze(&[-120.0, -45.0], BLACK, WHITE);
    let ((maze, path), mut drawn) =
        (solve(encode(old.clone(), ImageFormat::Png), "").unwrap(), Vec::new());
    let path = path.unwrap();
    maze.write_picture(&path, Format::Png, &mut drawn).unwrap();
    let new = image::load_from_memory(&drawn).unwrap().to_rgba8();
    let inked = Vec::from_iter(
        (0..240 * 240)
            .filter(|cell| old[(cell % 240, cell / 240)] != new[(cell % 240, cell / 240)]),
    );
    assert!(inked.len() > 3 * path.len() / 2 && inked.iter().all(|&cell| maze.is_open(cell)));
    assert!(
        inked
            .iter()
            .all(|cell| (f64::from(cell % 240) - 120.0).hypot(f64::from(cell / 240) - 120.0)
                > 75.0
                || cell % 240 > 190)
    );
}

#[test]
fn a_path_is_laid_over_its_own_picture() {
    let mut two_tone = Vec::new();
    let mut encoder = png::Encoder::new(&mut two_tone, 9, 3);
    encoder.set_depth(png::BitDepth::One);
    encoder.write_header().unwrap().write_image_data(&[0x40, 0, 0x7f, 0, 0x01, 0]).unwrap();
    let (maze, mut generated) = (Maze::generate([9, 11], Pattern::Perfect, 1).unwrap(), Vec::new());
    maze.write_picture(&[], Format::ScaledPng(1), &mut generated).unwrap();
    let length = maze.shortest_path(&Search::new()).unwrap().unwrap().len() - 1;
    assert_eq!(outcome(&generated, ""), format!("1,1 to 7,9 in {length}"));
    assert_eq!(outcome(&two_tone, ""), "0,1 to 2,7 in 8");

    for file in [two_tone, generated] {
        let ((maze, path), mut drawn) = (solve(&file, "").unwrap(), Vec::new());
        maze.write_picture(path.as_ref().unwrap(), Format::Png, &mut drawn).unwrap();
        let [old, new] =
            [file, drawn].map(|file| image::load_from_memory(&file).unwrap().to_rgb8());
        for (cell, (old, new)) in (0..).zip(old.pixels().zip(new.pixels())) {
            let is_on_path = path.as_ref().unwrap().contains(&cell);
            assert_eq!(new.0, if is_on_path { [230, 30, 30] } else { old.0 });
        }
    }
}
