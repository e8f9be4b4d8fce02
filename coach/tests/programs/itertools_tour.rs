//! Prints the results of many itertools methods and macros. Each statement of `main` is one line
//! that stands alone, since the tests bundle them a few at a time.

#![allow(unused_imports)]
use itertools::{chain, iproduct, izip, Either, EitherOrBoth, FoldWhile, Itertools, Position};

fn show(value: impl std::fmt::Debug) {
    println!("{value:?}");
}

#[rustfmt::skip]
fn main() {
    let all = || [3, 1, 4, 1, 5].into_iter();
    show(all().permutations(2).collect_vec());
    show(all().combinations(3).collect_vec());
    show(all().sorted().dedup().join(" "));
    show(all().tuple_windows::<(_, _)>().collect_vec());
    show(iproduct!(0..2, 0..2, all()).count());
    show(izip!(all(), 0.., "abc".chars()).collect_vec());
    show(all().chunk_by(|n| n % 2).into_iter().map(|(key, group)| (key, group.count())).collect_vec());
    show(all().counts().into_iter().sorted_unstable().collect_vec());
    show(all().unique().minmax().into_option());
    show(all().combinations_with_replacement(2).count());
    show(all().powerset().count());
    show((0..2).map(|_| 0..2).multi_cartesian_product().collect_vec());
    show(all().cartesian_product("ab".chars()).next_tuple::<(_, _)>());
    show(all().tuple_combinations::<(_, _, _)>().count());
    show(all().array_combinations::<2>().last());
    show(all().tuples::<(_, _)>().collect_vec());
    show(all().circular_tuple_windows::<(_, _, _)>().last());
    show(all().take(2).collect_tuple::<(_, _)>());
    show(all().take(2).collect_array::<2>());
    show(all().chunks(2).into_iter().map(|chunk| chunk.sum::<i32>()).collect_vec());
    show(all().into_group_map_by(|n| n % 2).remove(&1));
    show(all().into_grouping_map_by(|n| n % 2).max().remove(&0));
    show(all().sorted_by_key(|n| -n).dedup_with_count().collect_vec());
    show(all().coalesce(|a, b| if a < b { Ok(a + b) } else { Err((a, b)) }).collect_vec());
    show(all().duplicates().exactly_one().ok());
    show(all().k_smallest(2).chain(all().k_largest_relaxed(2)).collect_vec());
    show([0..2, 1..4].into_iter().kmerge().merge(2..4).collect_vec());
    show((0..3).merge_join_by(2..4, |a, b| a.cmp(b)).map(EitherOrBoth::or_default).collect_vec());
    show(all().zip_longest(0..2).filter(EitherOrBoth::is_both).count());
    show(all().zip_eq(0..5).multiunzip::<(Vec<_>, Vec<_>)>());
    show(all().interleave(7..9).interleave_shortest(0..3).collect_vec());
    show(Itertools::intersperse(all(), 0).positions(|n| n == 0).collect_vec());
    show((all().position_max(), all().position_minmax(), all().find_position(|&n| n == 4)));
    show((all().all_equal(), all().all_unique(), all().contains(&4), all().min_set()));
    show(all().partition_map::<Vec<_>, Vec<_>, _, _, _>(|n| if n < 3 { Either::Left(n) } else { Either::Right(-n) }));
    show(all().fold_while(0, |sum, n| if sum > 4 { FoldWhile::Done(sum) } else { FoldWhile::Continue(sum + n) }).into_inner());
    show((all().tree_reduce(|a, b| a - b), all().sum1::<i32>(), all().product1::<i32>()));
    show(format!("{:02} {}", all().format(","), all().format_with("|", |n, put| put(&(n + 1)))));
    show(all().with_position().filter(|(place, _)| *place == Position::Last).collect_vec());
    show(all().multipeek().peeking_take_while(|&n| n < 4).pad_using(4, |_| 0).collect_vec());
    show(all().take_while_inclusive(|&n| n != 4).update(|n| *n *= 2).dropping(1).collect_vec());
    show(all().batching(|rest| Some(rest.next()? + rest.next()?)).tail(1).collect_vec());
    show(all().map(Ok::<_, ()>).map_ok(|n| n + 1).filter_ok(|n| n % 2 == 0).try_collect::<_, Vec<_>, _>());
    show(all().map(Ok::<_, ()>).process_results(|rest| rest.max()));
    show(all().map(Some).while_some().map_into::<i64>().get(1..3).collect_vec());
    show(all().tee().0.map(|n| vec![n]).concat());
    show(chain!(all(), itertools::repeat_n(0, 2), itertools::iterate(1, |n| n * 2).take(3)).collect_vec());
    show((itertools::join(all(), "-"), itertools::max(all()), itertools::equal(all(), all())));
    show(itertools::multizip((all(), all(), itertools::rev(all()))).nth(1));
    show((itertools::peek_nth(all()).peek_nth(2).copied(), itertools::put_back(all()).with_value(9).next()));
}
