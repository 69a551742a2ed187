use std::io::{BufReader, Cursor, Read};

use clap::Parser;

use super::*;
use crate::args::Cli;
use crate::input::Source;

fn context() -> Context {
    context_with("")
}

fn context_with(options: &str) -> Context {
    let arguments = ["termdist", "--quiet", "man"].into_iter().chain(options.split_whitespace());
    Context::new(Cli::parse_from(arguments).globals).unwrap()
}

fn open(source: impl Read + Send + 'static, context: &Context) -> Result<Table<'_>> {
    let bytes = Box::new(BufReader::with_capacity(7, source));
    Table::new(TextReader::new(Source { name: "f".into(), bytes }, None)?, false, context)
}

/// The columns and then each row, with `/` between cells, or else the error.
fn read(text: &str) -> String {
    read_with(text, "")
}

fn read_with(text: &str, options: &str) -> String {
    let context = context_with(options);
    let rows = open(Cursor::new(text.to_owned()), &context).and_then(|mut table| {
        let mut rows = vec![table.columns().join("/")];
        while let Some(row) = table.next_row()? {
            rows.push(row.cells().collect::<Vec<_>>().join("/"));
        }
        Ok(rows.join(" "))
    });
    rows.unwrap_or_else(|error| error.to_string())
}

#[test]
fn a_table_as_people_save_it_reads_like_a_clean_one() {
    for text in [
        "a,b,c\nx,1,2\ny,3,4",
        "a;b;c\r\n\r\nx;1;2\r\n;;\r\ny;3;4\r\n  \r\n",
        "a\tb\tc\rx\t1\t2\ry\t3\t4\r",
        "sep=|\na|b|c\nx|1|2\ny|3|4\n",
        " a , \"b\" ,c,\n\"x\", 1, 2,\ny,3,4,\n",
        "Report,,\n,,\na,b,c\nx,1,2\ny,3,4\n",
        "Sales, by region\n# Source: us\na;b;c\nx;1;2\ny;3;4\n",
        "Exported,2024-05-01\na,b,c\nx,1,2\ny,3,4\n",
        "a,b,c\nx,1,2\ny,3,4\nTotal,,6\n",
        "a;b;c\nx;1;2\ny;3;4\nSumme;4;6\n",
        "# By us, them, and you\na,b,c\nx,1,2\n# so, far\ny,3,4\n",
        "a|b|c\n---|:---:|---\nx|1|2\ny|3|4\n",
        "a,b,c\n,°C,%\nx,1,2\ny,3,4\n",
        "```csv\na,b,c\nx,1,2\n# restart\na,b,c\ny,3,4\n```\n",
    ] {
        assert_eq!(read(text), "a/b/c x/1/2 y/3/4", "{text:?}");
    }
}

#[test]
fn no_cell_is_lost() {
    for (text, expected) in [
        ("a;b\n1,5;2,5\n3,5;4,5", "a/b 1,5/2,5 3,5/4,5"),
        ("t\n1,5\n2,5", "t 1,5 2,5"),
        ("a,b\nx, \"1, \"\"2\"\"\r\n3\"\n\"Hi\" there,5\"", "a/b x/1, \"2\"\n3 \"Hi\" there/5\""),
        ("\"a\",\"b\"\n\"1\",5,6\n\"2\",7,8", "row/a/b 1/5/6 2/7/8"),
        (",a\nx,5\ny,6", "row/a x/5 y/6"),
        ("a,a,,b\n1,2,3,4\n5,6,7", "a/a_2/3/b 1/2/3/4 5/6/7/"),
        ("5.1,3,x\n4.9,3,y", "1/2/3 5.1/3/x 4.9/3/y"),
        ("p,x\np,y\ne,x", "1/2 p/x p/y e/x"),
        ("nm,400,410,420\nx,5,6,7", "nm/400/410/420 x/5/6/7"),
        ("firm,size\nA,1\nB,2\nTotal,9", "firm/size A/1 B/2 Total/9"),
        ("word\nsome\nword", "word some word"),
        ("\"a\",b,\nx,5,6,\ny,7,8,", "row/a/b x/5/6 y/7/8"),
        ("land,2023,2024\nx,5,6", "land/2023/2024 x/5/6"),
        ("a,b,c\nx,?,NA\ny,1,2\nz,3,4", "a/b/c x/?/NA y/1/2 z/3/4"),
    ] {
        assert_eq!(read(text), expected, "{text:?}");
    }
}

#[test]
fn headers_and_data_are_told_apart() {
    for (text, expected) in [
        (",0,1\n0,5,1\n1,0,2", "row/0/1 0/5/1 1/0/2"),
        ("land,2020\nx,5\ny,6", "land/2020 x/5 y/6"),
        ("land,2023,2022\nx,5,6", "land/2023/2022 x/5/6"),
        ("dose,10,20,50\nx,1,2,3\ny,2,1,1", "dose/10/20/50 x/1/2/3 y/2/1/1"),
        ("a,b,,\nx,1,p,q\ny,2,r,s", "a/b/3/4 x/1/p/q y/2/r/s"),
        ("Name:,Test\na,b,c\nx,y,z", "a/b/c x/y/z"),
        ("name\nSmith, Ann\nLee, Cy", "name Smith, Ann Lee, Cy"),
        ("tags\na;b\nc\nd;e", "tags a;b c d;e"),
        ("Ann,1980,2001\nBob,1975,1999", "1/2/3 Ann/1980/2001 Bob/1975/1999"),
        ("a,1,2,3\nb,4,5,6", "1/2/3/4 a/1/2/3 b/4/5/6"),
        ("2024-01-01,rain\n2024-01-02,sun", "1/2 2024-01-01/rain 2024-01-02/sun"),
        ("p,x,k\np,x,k\np,y,k", "1/2/3 p/x/k p/x/k p/y/k"),
        ("1,,,\n2,b,5,6\n3,c,7,8", "1/2/3/4 1/// 2/b/5/6 3/c/7/8"),
        ("7,9,b", "1/2/3 7/9/b"),
        ("a,b\n<5,<1\n7,2\n8,4", "a/b <5/<1 7/2 8/4"),
        ("a,b\nnull,-\n7,2\n8,4", "a/b null/- 7/2 8/4"),
        ("a,b,c\n(none),,\nx,7,2\ny,8,4", "a/b/c (none)// x/7/2 y/8/4"),
        ("tag,n\n#a,5\n#b\n#c,7", "tag/n #a/5 #b/ #c/7"),
        ("k,n\na,1\nb,2\nTotal,3\nc,4\nTotal,4\nGrand Total,7", "k/n a/1 b/2 c/4"),
    ] {
        assert_eq!(read(text), expected, "{text:?}");
    }
}

#[test]
fn options_overrule_every_guess() {
    for (text, options, expected) in [
        ("Ann,Rome\nBob,Oslo", "--header none", "1/2 Ann/Rome Bob/Oslo"),
        ("k,1,2\nx,2,1", "--header 1", "k/1/2 x/2/1"),
        ("\"a,b\n\nk,n\nx,y", "--header 3", "k/n x/y"),
        ("k,n", "--header 2", "f has no line 2; check --header"),
        ("k:n\nx,y:1", "--separator :", "k/n x,y/1"),
        ("k,n\na,1\nb,2\nTotal,3\n#c\nk,n", "--all-rows", "k/n a/1 b/2 Total/3 #c/ k/n"),
        ("a,b\nlow,high\n1,2\n3,4", "--all-rows", "a/b low/high 1/2 3/4"),
    ] {
        assert_eq!(read_with(text, options), expected, "{text:?}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, expected) in [
        ("\n \n", "f is empty"),
        (&",".repeat(MAX_COLUMNS - 1), "f is empty"),
        (&",".repeat(MAX_COLUMNS), "f, line 1: a row may hold at most 1000000 cells"),
        ("a,b\r\n\r\nx,1\r\ny,2,5\r\nz,3", "f, line 4: the row has 3 cells and the header 2"),
        ("a,b\nx,\"1\ny,2\n", "f, line 2, cell 2: its opening quote is not closed"),
        ("a,b\n\"x,1\n\"y\",2\n", "f, line 2, cell 1: its opening quote is not closed"),
    ] {
        assert!(read(text).starts_with(expected), "{text:?}: {}", read(text));
    }
}

#[test]
fn a_row_comes_before_the_stream_ends_and_columns_match_loosely() {
    let context = context();
    let start = "Mote Id,x,X\n".to_owned() + &"1,2,3\n".repeat(20);
    let mut table = open(Cursor::new(start).chain(std::io::repeat(b'\n')), &context).unwrap();
    assert_eq!((table.column("mote_id").unwrap(), table.column("X").unwrap()), (0, 2));
    assert!(table.column("y").unwrap_err().to_string().ends_with("it has Mote Id, x, X"));
    assert_eq!(table.next_row().unwrap().unwrap().line, 2);
}

#[test]
fn any_text_gives_full_rows_or_an_error_that_names_the_file() {
    let pieces =
        [",", ",", ";", "\t", "\"", "\n", "\n", "\r", " ", "a", "é", "1", "2,5", "#", "sep="];
    let (context, mut random) = (context(), fastrand::Rng::with_seed(7));
    for _ in 0..5000 {
        let text: String =
            (0..random.usize(..40)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let outcome = open(Cursor::new(text.clone()), &context).and_then(|mut table| {
            let width = table.columns().len();
            while let Some(row) = table.next_row()? {
                assert_eq!(row.cells().len(), width, "{text:?}");
            }
            Ok(())
        });
        assert!(outcome.err().is_none_or(|error| error.to_string().starts_with('f')), "{text:?}");
    }
}
