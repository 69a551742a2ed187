use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::Sandbox;

/// An angle, and its cosine four steps later.
fn readings(steps: usize) -> Vec<[f64; 2]> {
    let mut rng = fastrand::Rng::with_seed(1);
    let angles: Vec<f64> = (0..steps + 4).map(|_| 6.3 * rng.f64()).collect();
    (0..steps).map(|step| [angles[step + 4], angles[step].cos() + 0.1 * rng.f64()]).collect()
}

fn log(
    header: &str,
    readings: &[[f64; 2]],
    mut row: impl FnMut(usize, f64, f64) -> String,
) -> String {
    let rows = readings.iter().enumerate().map(|(step, &[x, y])| row(step, x, y) + "\n");
    format!("{header}\n{}", String::from_iter(rows))
}

fn plain(readings: &[[f64; 2]]) -> String {
    log("time,x,y", readings, |step, x, y| format!("{step},{x:.2},{y:.2}"))
}

fn watch(contents: &str, options: &str) -> Vec<Value> {
    let command = format!("streams watch log.csv --train-steps 400 {options}");
    Sandbox::new().file("log.csv", contents).json(&command)
}

fn column(rows: &[Value], field: &str) -> Value {
    rows.iter().filter(|row| row["stream"] == "y").map(|row| row[field].clone()).collect()
}

#[test]
fn every_layout_of_a_log_gives_the_same_scores() {
    let readings = readings(520);
    // From 23:00, so that the date turns.
    let clock = |step: usize| format!("{:02}:{:02}", (23 + step / 60) % 24, step % 60);
    let day = |step: usize| 1 + usize::from(step >= 60);
    let wide = |header: &str, time: &dyn Fn(usize) -> String| {
        log(header, &readings, |step, x, y| format!("{}{x:.2},{y:.2}", time(step)))
    };
    let long = log("ts,sensor,value", &readings, |step, x, y| {
        format!("{},x,{x:.2}\n{},y,{y:.2}", 10 * step + step % 3, 10 * step + 5)
    });
    let reordered = |text: &str, key: fn(&&str) -> i64| {
        let mut lines: Vec<&str> = text.lines().collect();
        lines[1..].sort_by_key(key);
        lines.join("\n")
    };
    let german = log("Datum;Zeit;x;y", &readings, |step, x, y| {
        format!(
            "0{}.02.2024;{};{}",
            day(step),
            clock(step),
            format!("{x:.2};{y:.2}").replace('.', ",")
        )
    });
    let expected = column(&watch(&plain(&readings), ""), "score");
    for (contents, options) in [
        (wide("x,y", &|_| String::new()), ""),
        (wide("id,x,y", &|step| format!("{step},")), ""),
        (wide("at,x,y", &|step| format!("{},", clock(step))), ""),
        (
            wide("at,x,y", &|step| {
                format!("02/0{}/2024 {}:{:02},", day(step), clock(step), step % 17)
            }),
            "",
        ),
        (wide("at,x,y", &|step| format!("{},", 1_700_000_000_000 + 250 * step)), "--time at"),
        (german, ""),
        (
            reordered(&plain(&readings), |line| {
                -line.split(',').next().unwrap().parse::<i64>().unwrap()
            }),
            "",
        ),
        (reordered(&long, |line| line.contains('x').into()), "--device sensor"),
        (long, "--device sensor"),
    ] {
        assert_eq!(column(&watch(&contents, options), "score"), expected, "{}", &contents[..60]);
    }
}

#[test]
fn a_broken_relation_raises_an_alarm_though_each_stream_looks_as_ever() {
    let mut readings = readings(520);
    for step in 440..480 {
        readings[step][1] = readings[step - 300][1];
    }
    assert_eq!(column(&watch(&plain(&readings), ""), "alarm"), json!([false, true, false]));
}

#[test]
fn drifting_out_of_range_neither_alarms_nor_blinds() {
    let angles = readings(520);
    let drifted = |step: usize| {
        let drift = if step >= 400 { 50.0 } else { 0.0 };
        let source = if step >= 480 { step - 300 } else { step };
        [angles[step][0] + drift, 2.0 * angles[source][0] + drift]
    };
    let mut rows = watch(&plain(&Vec::from_iter((0..520).map(drifted))), "");
    // The first window holds the jump itself.
    rows.drain(..2);
    assert_eq!(column(&rows, "alarm"), json!([false, true]));
}

#[test]
fn windows_break_at_a_gap_and_say_when_they_have_no_evidence() {
    let contents = log("time,x,y", &readings(540), |step, x, y| match step {
        ..420 => format!("{step},{x:.2},{y:.2}"),
        420..460 => format!("{},{x:.2},{y:.2}", step + 1000),
        460..500 => format!("{},0.1,1.05", step + 1000),
        _ => format!("{},{x:.2},NaN", step + 1000),
    });
    let rows = watch(&contents, "");
    assert_eq!(column(&rows, "end_step"), json!([420, 460, 500, 540]));
    assert_eq!(column(&rows, "start_time"), json!(["400", "1420", "1460", "1500"]));
    assert_eq!(
        column(&rows, "evidence"),
        json!(["enough", "enough", "none: flat", "none: missing"])
    );
    assert_eq!(column(&rows, "alarm"), json!([false, false, false, false]));
}

#[test]
fn a_window_is_printed_while_the_pipe_is_still_open() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("streams watch - --train-steps 400 --json --quiet");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, contents) = (child.stdin.take().unwrap(), plain(&readings(440)));
    input.write_all(contents.as_bytes()).unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().take(2);
    let rows: Vec<Value> =
        lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
    assert_eq!(rows, watch(&contents, ""));
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn mates_are_found_among_many_streams_whatever_the_threads() {
    let mut rng = fastrand::Rng::with_seed(2);
    let contents = log("x,y,a,b,c,d,e,f,g,h,still", &readings(600), |_, x, y| {
        let noise = String::from_iter((0..8).map(|_| format!("{},", rng.u8(..))));
        format!("{x:.2},{y:.2},{noise}7")
    });
    let sandbox = Sandbox::new().file("log.csv", contents);
    let rows = sandbox.json("streams mates log.csv --threads 1");
    assert_eq!(rows, sandbox.json("streams mates log.csv --threads 3"));
    assert_eq!(
        [&rows[0]["mate"], &rows[0]["lag"], &rows[1]["lag"]],
        [&json!("y"), &json!(4), &json!(-4)]
    );
    assert_eq!(rows.iter().filter(|row| row["related"] == true).count(), 2);
    assert_eq!(rows[10]["mate"], Value::Null);
}

#[test]
fn mistakes_name_their_cause() {
    let readings = readings(100);
    let sandbox = Sandbox::new()
        .file("log.csv", plain(&readings))
        .file(
            "long.csv",
            log("time,id,v", &readings, |step, x, y| format!("{step},a,{x}\n{step},b,{y}")),
        )
        .file("typo.csv", "at,x,y\n10:00,1,2\n10:01,2,3\nlater,3,5\n")
        .file("dates.csv", "at,x,y\n01/02/2024,1,2\n01/03/2024,2,3\n");
    for (arguments, cause) in [
        ("watch log.csv --train-steps 100", "lower --train-steps"),
        ("watch log.csv --train-steps 500", "ends after 100 time steps"),
        ("watch log.csv --train-steps 60 --window 50", "it takes 100"),
        ("mates log.csv --ignore y", "two streams"),
        ("mates log.csv --time when", "no column `when`"),
        ("mates long.csv", "--device"),
        ("mates typo.csv", "line 4: `later` is not a time"),
        ("mates dates.csv", "--date-order"),
    ] {
        let message = sandbox.error(&format!("streams {arguments}"));
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn names_stay_text_in_the_report() {
    let contents = plain(&readings(5000)).replacen("x", "</script><b>", 1);
    let sandbox = Sandbox::new().file("log.csv", contents);
    sandbox.stdout("streams watch log.csv --train-steps 400 -o report.html");
    let page = sandbox.read("report.html");
    assert!(page.contains("5000 time steps") && page.contains(r"\u003c/script>\u003cb>"));
    assert!(!page.contains("</script><b>"));
}

#[test]
fn spellings_and_units_leave_the_streams_as_they_are() {
    let readings = readings(300);
    let mates = |contents: String, options: &str| {
        Sandbox::new().file("log.csv", contents).stdout(&format!("streams mates log.csv {options}"))
    };
    let units = log("time,x,y", &readings, |step, x, y| format!("{step},{x:.2}°C,{y:.2} m/s2"));
    assert_eq!(mates(units, ""), mates(plain(&readings), ""));

    let long = |header, [x_names, y_names]: [[&str; 2]; 2]| {
        log(header, &readings, |step, x, y| {
            format!("{step},{},{x:.2}\n{step},{},{y:.2}", x_names[step % 2], y_names[step % 2])
        })
    };
    let expected = mates(long("time,id,v", [["Öl 1/x"; 2], ["Öl 1/y"; 2]]), "--device id");
    let untidy = long("time,id,of,v", [["Öl 1,x", "öl  1,X"], ["Öl 1,y", "O\u{308}l1,y"]]);
    assert_eq!(mates(untidy, "--device id --device of"), expected);

    let states = |names: [&str; 2]| {
        log("time,x,y", &readings, |step, x, y| {
            format!("{step},{},{y:.2}", if x > 3.0 { names[usize::from(step > 99)] } else { "on" })
        })
    };
    assert_eq!(mates(states(["Arrêté", "ARRÊTE\u{301}"]), ""), mates(states(["Arrêté"; 2]), ""));
}

#[test]
fn a_schema_keeps_its_digits_at_any_scale() {
    let schema = |cell: &dyn Fn(usize, f64) -> String| {
        let contents = log("time,x,y", &readings(300), |step, x, _| {
            format!("{step},{},{}", cell(step, x.floor()), x.floor())
        });
        let rows = Sandbox::new().file("log.csv", contents).json("streams mates log.csv");
        rows[0]["schema"].as_str().unwrap().to_owned()
    };
    let tiny = schema(&|_, x| format!("{x}e-20"));
    assert!(tiny.starts_with("x 0 goes with y 0; 1.000e-20 with 1; "), "{tiny}");
    let coded = schema(&|step, x| if step == 9 { "-9999".into() } else { format!("0.{x}") });
    assert!(coded.contains("; 0.3 with 3; "), "{coded}");
}

#[test]
fn skipped_rows_are_counted_and_a_report_names_no_folder() {
    let gappy = log("time,x,y", &readings(520), |step, x, y| {
        format!("{},{x:.2},{y:.2}", if step % 200 == 0 { String::new() } else { step.to_string() })
    });
    let sandbox = Sandbox::new().file("private/log.csv", gappy);
    let notes = sandbox.notes("streams watch private/log.csv --train-steps 400 -o r.html");
    assert!(notes.contains("line 2: skipped") && notes.contains("skipped 3 rows"), "{notes}");
    let page = sandbox.read("r.html");
    assert!(page.contains("log.csv") && !page.contains("private"));
}

#[test]
fn devices_that_differ_only_in_case_are_not_merged_if_both_read_at_once() {
    let rows: String = (0..80).map(|t| format!("{t},A,{}\n{t},a,{}\n", t % 5, t % 7)).collect();
    let sandbox = Sandbox::new().file("log.csv", format!("time,unit,level\n{rows}"));
    assert!(sandbox.error("streams mates log.csv --device unit").contains("rename one"));
}
