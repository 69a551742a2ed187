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
            wide("at,x,y", &|step| {
                format!("0{}|02|24 {},", day(step), clock(step).replace(':', "h"))
            }),
            "--time-format '%d|%m|%y %Hh%M'",
        ),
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
fn windows_break_at_a_gap_and_see_a_sensor_stick_or_die() {
    let contents = log("time,x,y", &readings(540), |step, x, y| match step {
        ..420 => format!("{step},{x:.2},{y:.2}"),
        420..460 => format!("{},{x:.2},{y:.2}", step + 1000),
        460..500 => format!("{},{x:.2},1.05", step + 1000),
        _ => format!("{},{x:.2},NaN", step + 1000),
    });
    let rows = watch(&contents, "");
    assert_eq!(column(&rows, "end_step"), json!([420, 460, 500, 540]));
    assert_eq!(column(&rows, "start_time"), json!(["400", "1420", "1460", "1500"]));
    assert_eq!(column(&rows, "alarm"), json!([false, false, true, true]));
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
        ("watch log.csv", "--train-steps"),
        ("watch log.csv --model log.csv", "no model of streams"),
        ("watch log.csv --model m.json --window 20", "cannot be used with"),
        ("watch typo.csv --train log.csv --save-model log.csv", "line 4"),
        ("watch log.csv --train-steps 60 --save-model log.csv", "is also an input"),
        ("watch log.csv --train log.csv --accept-after 3", "40 steps or more"),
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
    assert!(page.contains(r"\u003c/script>\u003cb>"));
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

/// With a door that is shut in training, and `y` too high on steps 451 to 470.
fn with_incidents(steps: std::ops::Range<usize>) -> String {
    let rows = log("time,x,y,door", &readings(700), |step, x, y| {
        let y = if (450..470).contains(&step) { y + 30.0 } else { y };
        let door = if (600..610).contains(&step) { "Open" } else { "shut" };
        format!("{},{x:.2},{y:.2},{door}", 10 * step)
    });
    let lines: Vec<&str> = rows.lines().collect();
    format!("{}\n{}\n", lines[0], lines[1..][steps].join("\n"))
}

#[test]
fn each_incident_is_one_row_and_check_says_so() {
    let sandbox = Sandbox::new()
        .file("log.csv", with_incidents(0..700))
        .file("calm.csv", with_incidents(0..450));
    let rows = sandbox.json("streams watch log.csv --train-steps 400 --events");
    let fields = ["start_step", "end_step", "start_time", "end_time", "culprit", "reason"];
    assert_eq!(
        Value::from_iter(rows.iter().map(|row| Value::from_iter(fields.map(|it| row[it].clone())))),
        json!([
            [451, 470, "4500", "4690", "y", "y is higher than usual"],
            [601, 610, "6000", "6090", "door", "door reads Open, which it never did in training"],
        ])
    );
    let status = |file| {
        sandbox.run(&format!("streams watch {file} --train-steps 400 --check")).status.code()
    };
    assert_eq!([status("log.csv"), status("calm.csv")], [Some(3), Some(0)]);
}

#[test]
fn a_saved_model_watches_as_a_fresh_one_whatever_the_order_of_the_columns() {
    let reorder = |line: &str| {
        let cells: Vec<&str> = line.split(',').collect();
        format!("{},{},7,{},{}\n", cells[3], cells[2].replace('y', "Y"), cells[0], cells[1])
    };
    let today = with_incidents(400..700);
    let sandbox = Sandbox::new()
        .file("normal.csv", with_incidents(0..400))
        .file(
            "reordered.csv",
            String::from_iter(today.lines().map(reorder)).replacen('7', "spare", 1),
        )
        .file("fewer.csv", plain(&readings(50)))
        .file("today.csv", &today);
    assert_eq!(sandbox.stdout("streams watch --train normal.csv --save-model m.json"), "");
    for rows in ["", "--events"] {
        let fresh = sandbox.stdout(&format!("streams watch today.csv --train normal.csv {rows}"));
        for file in ["today.csv", "reordered.csv"] {
            assert_eq!(
                sandbox.stdout(&format!("streams watch {file} --model m.json {rows}")),
                fresh
            );
        }
    }
    assert_eq!(
        sandbox.json("streams watch today.csv --model m.json --events")[0]["start_step"],
        51
    );
    assert!(
        sandbox.notes("streams watch reordered.csv --model m.json").contains("left out `spare`")
    );
    assert!(sandbox.error("streams watch fewer.csv --model m.json").contains("no stream `door`"));
}

#[test]
fn a_pipe_tells_of_an_incident_before_it_ends_and_of_a_device_that_never_reports() {
    let long = |steps: std::ops::Range<usize>, devices: &[&str]| {
        let mut rng = fastrand::Rng::with_seed(steps.start as u64);
        let rows = steps.flat_map(|step| devices.iter().map(move |device| (step, device)));
        let rows =
            rows.map(|(step, device)| format!("{step},{device},{},{}\n", rng.u8(..), rng.u8(..)));
        format!("time,id,a,b\n{}", String::from_iter(rows))
    };
    let sandbox = Sandbox::new().file("normal.csv", long(0..400, &["p", "q"]));
    let mut command =
        sandbox.command("streams watch - --train normal.csv --device id --events --json");
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(long(400..500, &["p"]).as_bytes()).unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.any(|note| note.unwrap().contains("from step 1: q/a has stopped reporting")));
    drop(input);
    let row: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!([&row["end_step"], &row["streams"]], [&json!(100), &json!("q/a, q/b")]);
}

#[test]
fn a_repeated_header_changes_nothing() {
    let clean = plain(&readings(520));
    assert_eq!(watch(&clean.replace("\n450,", "\ntime,x,y\n450,"), ""), watch(&clean, ""));
}

#[test]
fn a_model_refuses_readings_in_another_unit() {
    let readings = readings(400);
    let with = |unit| log("time,x,y", &readings, |at, x, y| format!("{at},{x:.2} {unit},{y:.2}"));
    let sandbox = Sandbox::new().file("c.csv", with("°C")).file("f.csv", with("°F"));
    sandbox.stdout("streams watch --train c.csv --save-model m.json");
    assert!(
        sandbox.error("streams watch f.csv --model m.json").contains("is in °F, and was in °C")
    );
}

#[test]
fn a_check_whose_output_is_closed_does_not_pass() {
    let sandbox = Sandbox::new().file("log.csv", plain(&readings(520)));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = sandbox.command("streams watch log.csv --train-steps 400 --check");
    assert_eq!(command.stdout(writer).output().unwrap().status.code(), Some(1));
}
