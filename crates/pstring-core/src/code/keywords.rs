//! The reserved words of each language.
//!
//! Words that a program may also use as names, such as Python's `match` and `print`, are mostly
//! left out: a copy that renames one has to match its original.

pub const C: &str = "auto break case char const continue default do double else enum extern float \
    for goto if inline int long register restrict return short signed sizeof static struct switch \
    typedef union unsigned void volatile while bool true false define elif endif ifdef ifndef \
    include pragma undef";

pub const CPP: &str = "alignas alignof and catch class co_await co_return co_yield concept \
    const_cast consteval constexpr decltype delete dynamic_cast explicit friend mutable namespace \
    new noexcept not nullptr operator or private protected public reinterpret_cast requires \
    static_assert static_cast template this throw try typeid typename using virtual";

pub const CSHARP: &str = "abstract as async await base bool break byte case catch char checked \
    class const continue decimal default delegate do double else enum event explicit extern false \
    finally fixed float for foreach goto if implicit in int interface internal is lock long \
    namespace new null object operator out override params private protected public readonly ref \
    return sbyte sealed short sizeof stackalloc static string struct switch this throw true try \
    typeof uint ulong unchecked unsafe ushort using var virtual void volatile while yield";

pub const DART: &str = "abstract as assert async await break case catch class const continue \
    default do else enum extends false final finally for if implements import in is late new null \
    rethrow return static super switch this throw true try var void while with yield";

pub const ELIXIR: &str = "after and case catch cond def defmacro defmodule defp do else end false \
    fn for if in nil not or rescue true unless when with";

pub const ERLANG: &str = "after and andalso band begin bnot bor bsl bsr bxor case catch div end \
    fun if not of or orelse receive rem try when xor";

pub const FORTRAN: &str = "allocate call case character complex contains cycle deallocate do else \
    elseif end enddo endif exit function if implicit integer intent logical module none parameter \
    program real return select subroutine then type use where while";

pub const GO: &str = "break case chan const continue default defer else fallthrough false for func \
    go goto if import interface map nil package range return select struct switch true type var";

pub const HASKELL: &str = "case class data deriving do else if import in infix infixl infixr \
    instance let module newtype of then type where";

pub const JAVA: &str = "abstract assert boolean break byte case catch char class continue default \
    do double else enum extends false final finally float for if implements import instanceof int \
    interface long native new null package private protected public return short static super \
    switch synchronized this throw throws transient true try void volatile while";

pub const JAVASCRIPT: &str = "async await break case catch class const continue debugger default \
    delete do else export extends false finally for function if import in instanceof let new null \
    of return static super switch this throw true try typeof var void while with yield";

pub const TYPESCRIPT: &str = "abstract as declare enum implements interface keyof private \
    protected public readonly";

pub const JULIA: &str = "begin break catch const continue do else elseif end export false finally \
    for function global if import in let local macro module quote return struct true try using \
    while";

pub const KOTLIN: &str = "as break catch class continue do else false finally for fun if import in \
    interface is null object override package private protected public return super this throw \
    true try typealias val var when while";

pub const LISP: &str = "and case cond def define defmacro defn defun defvar do fn if lambda let \
    loop nil not or progn quote setq unless when";

pub const LUA: &str = "and break do else elseif end false for function goto if in local nil not or \
    repeat return then true until while";

pub const MATLAB: &str = "break case catch classdef continue else elseif end for function global \
    if otherwise parfor persistent return switch try while";

pub const OCAML: &str = "and as assert begin do done downto else end exception external false for \
    fun function functor if in include lazy let match module mutable of open rec sig struct then \
    to true try type val when while with";

pub const PASCAL: &str = "and array begin case const div do downto else end for function if \
    implementation in interface mod nil not of or procedure program record repeat then to type \
    unit until uses var while with";

pub const PERL: &str = "and cmp do else elsif eq for foreach ge grep gt if last le local lt my ne \
    next not or our package redo require return split sub unless until use while";

pub const PHP: &str = "abstract and array as break case catch class clone const continue declare \
    default do echo else elseif empty endfor endforeach endif endwhile extends false final finally \
    fn for foreach function global if implements include instanceof interface isset list match \
    namespace new null or print private protected public readonly require return static switch \
    throw trait true try unset use var while xor yield";

pub const PYTHON: &str = "False None True and as assert async await break class continue def del \
    elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try while with yield";

pub const R: &str = "FALSE Inf NA NULL NaN TRUE break else for function if in next repeat return \
    while";

pub const RUBY: &str = "alias and begin break case class def do else elsif end ensure false for if \
    in module next nil not or redo rescue retry return self super then true undef unless until \
    when while yield";

pub const RUST: &str = "Self as async await break const continue crate dyn else enum extern false \
    fn for if impl in let loop match mod move mut pub ref return self static struct super trait \
    true type unsafe use where while";

pub const SCALA: &str = "abstract case catch class def do else enum extends false final finally \
    for given if implicit import lazy match new null object override package private protected \
    return sealed super then this throw trait true try type val var while with yield";

pub const SHELL: &str = "break case continue do done elif else esac exit export fi for function if \
    in local return select then until while";

pub const SQL: &str = "all alter and as asc begin between by case create cross default delete desc \
    distinct drop else end exists foreign from full group having if in index inner insert into is \
    join key left like limit not null on or order outer over partition primary references right \
    select set table then union unique update values view when where with";

pub const SWIFT: &str = "Self as async await break case catch class continue default defer deinit \
    do else enum extension fallthrough false fileprivate for func guard if import in init inout \
    internal is let nil private protocol public repeat return self static struct subscript super \
    switch throw throws true try typealias var where while";

pub const VISUAL_BASIC: &str = "and as byref byval call case catch class const dim do each else \
    elseif end exit false for function if in is loop me module new next not nothing or private \
    public return select step sub then to true try until wend while with";

pub const ZIG: &str = "and break catch comptime const continue defer else enum errdefer error \
    export extern false fn for if inline null or orelse pub return struct switch test true try \
    undefined union unreachable var while";

/// The keywords of the most used languages, less those that are common names in the others.
pub const GENERIC: &str = "False None True and as assert async await bool boolean break case catch \
    char class const continue def default defer del delete do double elif else elseif elsif enum \
    except export extends extern false final finally float fn for foreach from fun func function \
    goto if impl implements import in instanceof int interface is lambda let long loop match mut \
    namespace new nil not null nullptr or package pass private protected pub public raise return \
    short signed sizeof static struct super switch then this throw throws trait true try typedef \
    typeof union unless unsigned until using var virtual void volatile while with yield";
