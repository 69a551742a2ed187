use std::io::{BufReader, Cursor, Read};

use super::delimited::MAX_COLUMNS;
use super::*;
use crate::Source;

fn open(name: &str, source: impl Read + Send + 'static, input: &Input) -> Result<Table> {
    input.table(Source::new(name, BufReader::with_capacity(7, source)))
}

/// The columns and then each row, with `/` between cells, or else the error; and the notes.
fn read_with(name: &str, text: &str, options: TableOptions) -> (String, String) {
    let input = Input::new().with_tables(options);
    let rows = open(name, Cursor::new(text.to_owned()), &input).and_then(|mut table| {
        let mut rows = vec![table.columns().join("/")];
        while let Some(row) = table.next_row()? {
            rows.push(row.cells().collect::<Vec<_>>().join("/"));
        }
        Ok(rows.join(" "))
    });
    (rows.unwrap_or_else(|error| error.to_string()), input.take_notes().join("\n"))
}

fn read(text: &str) -> String {
    read_with("f", text, TableOptions::default()).0
}

fn check(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter(|(text, expected)| read(text) != *expected);
    assert_eq!(Vec::from_iter(wrong.map(|(text, _)| (text, read(text)))), []);
}

#[test]
fn a_table_as_people_save_it_reads_like_a_clean_one() {
    let texts = [
        "a,b,c\nx,1,2\ny,3,4",
        "a;b;c\r\n\r\nx;1;2\r\n;;\r\ny;3;4\r\n  \r\n",
        "a\tb\tc\rx\t1\t2\ry\t3\t4\r",
        "\"a\"\t\"b\"\t\"c\"\n\"x\"\t1\t2\n\"y\"\t3\t4\n",
        "sep=|\na|b|c\nx|1|2\ny|3|4\n",
        " a , \"b\" ,c,\n\"x\", 1, 2,\ny,3,4,\n",
        "Report,,\n,,\na,b,c\nx,1,2\ny,3,4\n",
        "Report\na;b;c\nx;1;2\ny;3;4\n",
        "Sales, by region\n# Source: us\na;b;c\nx;1;2\ny;3;4\n",
        "Exported,2024-05-01\na,b,c\nx,1,2\ny,3,4\n",
        "Exported,today,\nBy,us,\n,,\na,b,c\nx,1,2\ny,3,4\n",
        "a,b,c\nx,1,2\ny,3,4\nTotal,,6\n",
        "a;b;c\nx;1;2\ny;3;4\nSumme;4;6\n;;\n",
        "# By us, them, and you\na,b,c\nx,1,2\n# so, far\ny,3,4\n",
        "a|b|c\n---|:---:|---\nx|1|2\ny|3|4\n",
        "```csv\na,b,c\nx,1,2\n# restart\ny,3,4\n```\n",
    ];
    check(&texts.map(|text| (text, "a/b/c x/1/2 y/3/4")));
}

#[test]
fn a_cell_keeps_its_text() {
    check(&[
        ("a;b\n1,5;2,5\n3,5;4,5", "a/b 1,5/2,5 3,5/4,5"),
        ("a,b\nx, \"1, \"\"2\"\"\r\n3\"\n\"Hi\" there,5\"", "a/b x/1, \"2\"\n3 \"Hi\" there/5\""),
        ("k;at\n1;\"A, 1\nB, C\"\n2;\"D, 2\nE, F\"", "k/at 1/A, 1\nB, C 2/D, 2\nE, F"),
        ("k,code\n1,\"a;\nb;\nc;\"\n2,\"d;\ne;\"", "k/code 1/a;\nb;\nc; 2/d;\ne;"),
        ("k,v\n1,a\rb\n2,c\n3,d\n", "k/v 1/a\rb 2/c 3/d"),
        ("k\tv\tw\n1\t\"Up\t5\n2\t7\"\t6\n3\t\"So\"\t7", "k/v/w 1/\"Up/5 2/7\"/6 3/\"So\"/7"),
        ("k\tv\n1\t\"Up\n2\tdown\"\n3\t\"End", "k/v 1/\"Up 2/down\" 3/\"End"),
        ("k\tv\n1\t\"a\nb\"\n2\t\"\"\"c\"\"\"\n3\t\"1,5\"", "k/v 1/a\nb 2/\"c\" 3/1,5"),
    ]);
}

#[test]
fn one_column_is_not_split() {
    check(&[
        ("t\n1,5\n2,5", "t 1,5 2,5"),
        ("word\nsome\nword", "word some word"),
        ("name\nSmith, Ann\nLee, Cy", "name Smith, Ann Lee, Cy"),
        ("name\n\"Smith,Ann\"\nLee", "name Smith,Ann Lee"),
        ("tags\na;b\nc\nd;e", "tags a;b c d;e"),
        ("moods\ncalm|glad\nsad|tense", "moods calm|glad sad|tense"),
        ("moods\na|b|c\nd|a|e", "moods a|b|c d|a|e"),
    ]);
}

#[test]
fn the_first_row_is_the_header_unless_it_is_numbers_like_those_below() {
    check(&[
        ("\"a\",\"b\"\n\"1\",5,6\n\"2\",7,8", "row/a/b 1/5/6 2/7/8"),
        ("\"a\",b,\nx,5,6,\ny,7,8,", "row/a/b x/5/6 y/7/8"),
        (",a\nx,5\ny,6", "row/a x/5 y/6"),
        (",0,1\n0,5,1\n1,0,2", "row/0/1 0/5/1 1/0/2"),
        ("a,a,,b\n1,2,3,4\n5,6,7", "a/a_2/3/b 1/2/3/4 5/6/7/"),
        ("a,b,,,\nx,y,p,q,r\nv,w,s,t,u", "a/b/3/4/5 x/y/p/q/r v/w/s/t/u"),
        ("a,\nx,1\ny,2", "a/2 x/1 y/2"),
        ("text,junk\nwin,junk\nhi,fine", "text/junk win/junk hi/fine"),
        ("nm,400,410,420\nx,5,6,7", "nm/400/410/420 x/5/6/7"),
        ("q,1,2,3,4\nx,2,2,5,1", "q/1/2/3/4 x/2/2/5/1"),
        ("land,2020\nx,5\ny,6", "land/2020 x/5 y/6"),
        ("land,2023,2022\nx,5,6", "land/2023/2022 x/5/6"),
        ("dose,10,20,50\nx,1,2,3\ny,2,1,1", "dose/10/20/50 x/1/2/3 y/2/1/1"),
        ("Name:,Test\na,b,c\nx,y,z", "a/b/c x/y/z"),
        ("Staff\na,b\nx,y", "a/b x/y"),
        ("5.1,3,x\n4.9,3,y", "1/2/3 5.1/3/x 4.9/3/y"),
        ("Ann,1980,2001\nBob,1975,1999", "1/2/3 Ann/1980/2001 Bob/1975/1999"),
        ("a,1,2,3\nb,4,5,6", "1/2/3/4 a/1/2/3 b/4/5/6"),
        ("2024-01-01,rain\n2024-01-02,sun", "1/2 2024-01-01/rain 2024-01-02/sun"),
        ("1,,,\n2,b,5,6\n3,c,7,8", "1/2/3/4 1/// 2/b/5/6 3/c/7/8"),
        ("7,9,b", "1/2/3 7/9/b"),
    ]);
}

#[test]
fn no_row_is_dropped_for_what_it_says() {
    for (text, rows, note) in [
        ("k,n\na,1\nb,2\nTotal,9", "a/1 b/2 Total/9", "line 4: this row may hold totals"),
        ("k,n\na,1\nb,2\nTotal,3\nc,4", "a/1 b/2 Total/3 c/4", "line 4: this row may hold totals"),
        ("k,in,n\na,x,1\nb,y,2\nTotal,z,3", "a/x/1 b/y/2 Total/z/3", ""),
        ("k,n\nx,1\n---,---\ny,2", "x/1 ---/--- y/2", ""),
        ("k,n\n#a,5\n#b\n#c,7", "#a/5 #b/ #c/7", "line 3: where a row stops short"),
        ("a,b\nND,ND\n1,2\n3,4", "ND/ND 1/2 3/4", "line 2: this row has words above"),
        ("k,n\nx,1\nk,n", "x/1 k/n", "line 3: this row repeats the header"),
        ("k,n\nx,1\ny,2\nSource: us,", "x/1 y/2 Source: us/", "line 4: the last row has one cell"),
    ] {
        let (found, notes) = read_with("f", text, TableOptions::default());
        assert_eq!(found.split_once(' ').unwrap().1, rows);
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{text:?}: {notes}");
    }
}

#[test]
fn an_unnamed_last_column_may_be_filled_late() {
    let text = "k,n,\n".to_owned() + &"x,1,\n".repeat(50) + "y,2,late";
    assert!(read(&text).starts_with("k/n x/1 ") && read(&text).ends_with(" y/2/late"));
}

#[test]
fn options_overrule_every_guess() {
    let header = |line: &str| TableOptions::default().with_header(line.parse().unwrap());
    let colons = TableOptions::default().with_separator(":".parse().unwrap());
    let all_rows = TableOptions { all_rows: true, ..TableOptions::default() };
    for (text, options, expected) in [
        ("Ann,Rome\nBob,Oslo", header("none"), "1/2 Ann/Rome Bob/Oslo"),
        ("k,1,2\nx,2,1", header("1"), "k/1/2 x/2/1"),
        ("\"a,b\n\nk,n\nx,y", header("3"), "k/n x/y"),
        ("k,n", header("2"), "f has no such line; check --header"),
        ("k:n\nx,y:1", colons, "k/n x,y/1"),
        ("k,n\na,1\n# c\nb,2\nTotal,3", all_rows, "k/n a/1 # c/ b/2 Total/3"),
    ] {
        assert_eq!(read_with("f", text, options).0, expected, "{text:?}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, expected) in [
        ("\n \n", "f is empty"),
        (&",".repeat(MAX_COLUMNS - 1), "f is empty"),
        (&",".repeat(MAX_COLUMNS), "f, line 1: a row may hold at most 1000000 cells"),
        ("a,b\r\n\r\nx,1\r\ny,2,5\r\nz,3", "f, line 4: the row has 3 cells and the header 2"),
        ("a,b\nx,y,p,q\nv,w,r,s", "f, line 2: the row has 4 cells and the header 2"),
        ("a,b\nx,\"1\ny,2\n", "f, line 2, cell 2: its opening quote is not closed"),
        ("a,b\n\"x,1\n\"y\",2\n", "f, line 2, cell 1: its opening quote is not closed"),
    ] {
        assert!(read(text).starts_with(expected), "{text:?}: {}", read(text));
    }
}

#[test]
fn a_row_comes_before_the_stream_ends_and_columns_match_loosely() {
    let start = "Mote Id,x,X\n".to_owned() + &"1,2,3\n".repeat(20);
    let endless = Cursor::new(start).chain(std::io::repeat(b'\n'));
    let mut table = open("f", endless, &Input::new()).unwrap();
    assert_eq!((table.column("mote_id").unwrap(), table.column("X").unwrap()), (0, 2));
    assert!(table.column("y").unwrap_err().to_string().ends_with("it has Mote Id, x, X"));
    let row = table.next_row().unwrap().unwrap();
    assert_eq!((row.line, row.span.clone()), (2, 12..18));
}

#[test]
fn any_text_gives_full_rows_or_an_error_that_names_the_file() {
    let pieces = [
        ",", ",", ";", "\t", "\"", "\n", "\n", "\r", " ", "a", "é", "1", "2,5", "#", "sep=",
        "\u{feff}",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..3000 {
        let text: String =
            (0..random.usize(..40)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let outcome = open("f", Cursor::new(text.clone()), &Input::new()).and_then(|mut table| {
            let width = table.columns().len();
            while let Some(row) = table.next_row()? {
                assert!(row.cells().len() >= width, "{text:?}");
            }
            Ok(())
        });
        assert!(outcome.err().is_none_or(|error| error.to_string().starts_with('f')), "{text:?}");
    }
}
