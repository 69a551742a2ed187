//! `terms show` and `terms fields`: how a file was understood.

use anyhow::Result;

use crate::context::Context;
use crate::input::records::RecordsArgs;
use crate::output::Format;

pub fn show(args: &RecordsArgs, context: &Context) -> Result<()> {
    context.format(Format::TABLES)?;
    let loaded = args.load(None, context)?;
    let collection = args.distance.prepare(&loaded, context)?;
    let width = if loaded.labels.is_empty() { 2 } else { 3 };
    let mut table = context.table(&["record", "term", "label"][..width])?;
    for record in 0..collection.len() {
        let label = loaded.labels.get(record).and_then(Option::as_deref);
        let name = loaded.names.get(record).into();
        table.row(&[name, collection.show(record).into(), label.into()][..width])?;
    }
    table.finish()
}

pub fn fields(args: &RecordsArgs, context: &Context) -> Result<()> {
    let mut table =
        context.table(&["path", "kind", "weight", "present", "distinct", "min", "max"])?;
    let loaded = args.load(None, context)?;
    let collection = args.distance.prepare(&loaded, context)?;
    if collection.fields().is_empty() {
        context
            .note("these records have no fields; the parts of terms go by position, such as 4.3");
    }
    for field in collection.fields() {
        let (min, max) = field.range.unzip();
        table.row(&[
            field.path.as_str().into(),
            field.kind.name().into(),
            field.weight.into(),
            field.present.into(),
            field.distinct.into(),
            min.into(),
            max.into(),
        ])?;
    }
    table.finish()
}
