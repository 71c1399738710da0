//! Outputs never harm an input, an old file, a link or a pipe.
#![cfg(unix)]

mod support;

use std::{fs, os::unix::fs::PermissionsExt};

use support::Folder;

#[test]
fn no_name_for_an_input_lets_it_be_written_over() {
    let folder = Folder::new();
    let maze = folder.read("maze.txt");
    folder.shell("ln -s maze.txt soft; ln maze.txt hard").exits(0);
    for flags in ["-o maze.txt/", "-o maze.txt/.", "-o soft", "-o hard", "--all --checkpoint soft"]
    {
        folder.run(&format!("maze maze.txt {flags}")).refuses(&[]);
    }
    folder.shell("backtrail maze - -o maze.txt < maze.txt").refuses(&["destroy"]);
    assert_eq!(folder.read("maze.txt"), maze);
}

#[test]
fn a_folder_is_no_file() {
    let folder = Folder::new();
    for name in ["notes/", "notes/.", "."] {
        folder.run(&format!("queens 4 -o {name}")).refuses(&["directory"]);
    }
    assert!(!folder.path("notes").exists());
}

#[test]
fn a_link_is_written_through() {
    let folder = Folder::new();
    folder.shell("mkdir in; ln -s ../real in/out; ln -s saved live; ln -s ring ring").exits(0);
    for _ in 0..2 {
        folder.run("queens 8 --count -o in/out --checkpoint live").exits(0);
    }
    assert!(folder.path("in/out").is_symlink() && folder.path("live").is_symlink());
    assert!(folder.read("real") == "92\n" && folder.read("saved").contains("\"92\""));
    folder.run("queens 4 -o ring").refuses(&["ring"]);
}

#[test]
fn a_pipe_or_a_descriptor_is_written_in_place() {
    let folder = Folder::new();
    let count = "backtrail queens 8 --count -o";
    let run = folder.shell(&format!("mkfifo pipe; {count} pipe & cat pipe; test -p pipe"));
    assert_eq!(run.exits(0).out, "92\n");
    folder.shell(&format!("(echo a; {count} /dev/stdout; echo b) > log")).exits(0);
    folder.shell(&format!("{count} /dev/fd/3 3>> log")).exits(0);
    assert_eq!(folder.read("log"), "a\n92\nb\n92\n");
}

#[test]
fn a_read_only_file_is_written_only_by_who_may_open_it() {
    let folder = Folder::new();
    let path = folder.write("kept", "old").path("kept");
    fs::set_permissions(&path, PermissionsExt::from_mode(0o444)).unwrap();
    let is_root = fs::File::options().append(true).open(&path).is_ok();
    folder.run("queens 8 --count -o kept").exits(if is_root { 0 } else { 2 });
    assert_eq!(folder.read("kept"), if is_root { "92\n" } else { "old" });
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o444);
}

#[test]
fn a_full_disk_leaves_every_kind_of_old_file_whole() {
    let folder = Folder::new();
    for (arguments, name) in [
        ("queens 8 --all -o", "old.txt"),
        ("queens 8 --trace -o", "old.txt"),
        ("queens 8 --tree", "old.svg"),
        ("queens 8 --explore", "old.html"),
        ("generate maze 501 -o", "old.png"),
        ("maze maze.txt --distances -o", "old.svg"),
    ] {
        let before = fs::read_dir(folder.write(name, "old").path("")).unwrap().count();
        folder.shell(&format!("ulimit -f 1; backtrail {arguments} {name}")).refuses(&["too large"]);
        assert_eq!(folder.read(name), "old");
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), before);
    }
}
