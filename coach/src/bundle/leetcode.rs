//! The bundle for LeetCode: an `impl Solution`, and a stand-in for the code that LeetCode adds.

use super::assemble::{assemble_part, Assembly};
use super::{crates::Crate, text::LeetCodeSolution};
use anyhow::{Context, Result};
use quote::{format_ident, quote};
use referee::judges::Judge;
use syn::{FnArg, ReturnType, Signature, Type};

/// The tuned zuma is a whole program, and this is its method.
const ZUMA: &str = include_str!("../../templates/leetcode_zuma.rs");
const VALUES: &str = include_str!("../../templates/leetcode_values.rs");

/// The driver writes its answers here, so that nothing which the method prints is judged.
pub const ANSWER_FILE: &str = "leetcode-answers";

/// `source` as a program that calls its method, if it has one.
pub fn with_driver(source: &str) -> Option<String> {
    let solution = LeetCodeSolution::find(source).ok()??;
    Some(format!("{}\n{}", solution.in_place, driver(&solution, true)))
}

pub fn is_our_zuma(binary: &Crate) -> bool {
    binary.package.name == "oj-classics" && binary.target.name == "zuma"
}

pub fn assemble<'a>(binary: &Crate<'a>, judge: &Judge) -> Result<(Assembly<'a>, LeetCodeSolution)> {
    let name = &binary.target.name;
    let mut found = None;
    let assembly = assemble_part(binary, judge, &mut |source| {
        found = LeetCodeSolution::find(&source)?;
        if found.is_none() && is_our_zuma(binary) {
            let editorial = source.split_inclusive('\n').take_while(|line| line.starts_with("//!"));
            found = LeetCodeSolution::find(&(editorial.collect::<String>() + "\n" + ZUMA))?;
        }
        let solution = found.as_ref().with_context(|| {
            format!("{name} has no `impl Solution` with a method for LeetCode to call, such as zuma's find_min_step")
        })?;
        Ok(solution.submission.clone())
    })?;
    Ok((assembly, found.context("the program was not read")?))
}

/// What makes a program of the submission. If it `runs`, it calls the method on each set of
/// arguments in the input, and writes the answers as LeetCode shows them.
pub fn driver(solution: &LeetCodeSolution, runs: bool) -> String {
    let (nodes, has_solution) = match &solution.given[..] {
        [nodes @ .., "Solution"] => (nodes, true),
        nodes => (nodes, false),
    };
    let nodes = nodes.iter().map(|name| format_ident!("{name}"));
    let declaration = has_solution.then(|| {
        quote!(
            pub struct Solution;
        )
    });
    let calls = runs.then(|| calls(&solution.method));
    let main = quote!(#declaration #(use __leetcode::#nodes;)* fn main() { #calls });
    format!("{main}\nmod __leetcode {{\n{VALUES}}}\n")
}

fn calls(method: &Signature) -> proc_macro2::TokenStream {
    let (mut reads, mut arguments, mut changed) = (Vec::new(), Vec::new(), None);
    for (position, parameter) in method.inputs.iter().enumerate() {
        let FnArg::Typed(parameter) = parameter else { continue };
        let name = format_ident!("argument_{position}");
        reads.push(quote!(let mut #name = __leetcode::Value::read(&mut input);));
        arguments.push(match &*parameter.ty {
            Type::Reference(syn::TypeReference { elem, .. }) => {
                changed.get_or_insert(name.clone());
                quote!({ let place: &mut #elem = &mut #name; place })
            }
            _ => quote!(#name),
        });
    }
    // A method that returns nothing answers by changing its argument.
    let answer = changed.filter(|_| method.output == ReturnType::Default);
    let (name, answer) = (&method.ident, answer.unwrap_or(format_ident!("answer")));
    quote! {
        let mut input = __leetcode::Input::from_stdin();
        let mut answers = ::std::fs::File::create(#ANSWER_FILE).expect("a file for the answers");
        while input.has_value() {
            #(#reads)*
            let answer = Solution::#name(#(#arguments),*);
            let line = __leetcode::Value::show(&#answer) + "\n";
            ::std::io::Write::write_all(&mut answers, line.as_bytes()).expect("room for the answers");
        }
    }
}
