"""Splink on historical-50k, on one thread: splink_people.py PEOPLE.csv GROUPS.tsv

The comparisons and the blocking rules are written for this file's columns, as Splink needs.
"""

import sys

import duckdb
import splink.comparison_library as comparisons
from splink import DuckDBAPI, Linker, SettingsCreator, block_on

SETTINGS = SettingsCreator(
    link_type="dedupe_only",
    unique_id_column_name="id",
    blocking_rules_to_generate_predictions=[
        block_on("first_name", "surname"),
        block_on("surname", "dob"),
        block_on("first_name", "dob"),
        block_on("postcode_fake"),
        block_on("birth_place", "dob"),
        block_on("birth_place", "surname"),
    ],
    comparisons=[
        comparisons.NameComparison("first_name"),
        comparisons.NameComparison("surname"),
        comparisons.DateOfBirthComparison("dob", input_is_string=True),
        comparisons.PostcodeComparison("postcode_fake"),
        comparisons.ExactMatch("birth_place").configure(term_frequency_adjustments=True),
        comparisons.ExactMatch("occupation").configure(term_frequency_adjustments=True),
    ],
)


def main() -> None:
    source, target = sys.argv[1:]
    connection = duckdb.connect(config={"threads": 1})
    connection.execute(
        "create table people as select *, row_number() over () as line"
        " from read_csv(?, all_varchar = true)",
        [source],
    )
    linker = Linker(DuckDBAPI(connection).register("people"), SETTINGS, log_level=None)
    sure = [block_on("first_name", "surname", "dob"), block_on("surname", "postcode_fake")]
    linker.training.estimate_probability_two_random_records_match(sure, recall=0.6)
    linker.training.estimate_u_using_random_sampling(max_pairs=1e6, seed=1)
    for rule in block_on("first_name", "surname"), block_on("dob"):
        linker.training.estimate_parameters_using_expectation_maximisation(rule)
    pairs = linker.inference.predict(threshold_match_probability=0.5)
    groups = linker.clustering.cluster_pairwise_predictions_at_threshold(pairs, 0.95)
    connection.sql(f"select id, cluster_id from {groups.physical_name} order by line").write_csv(
        target, sep="\t"
    )


if __name__ == "__main__":
    main()
