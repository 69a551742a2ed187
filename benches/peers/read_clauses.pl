% Prints the clauses of each file as SWI-Prolog reads them: one JSON array a file.
% A clause is null if it has a syntax error, and else its symbols in preorder, each as
% [sort, arity, character codes].

:- initialization(main, main).

main(Files) :- forall(member(File, Files), in_temporary_module(Module, true, file(File, Module))).

file(File, Module) :-
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]), clauses(In, Module, Clauses), close(In)),
    writeq(Clauses), nl.

clauses(In, Module, Clauses) :-
    (   catch(read_term(In, Term, [module(Module)]), error(syntax_error(_), _), fail)
    ->  clauses_from(Term, In, Module, Clauses)
    ;   Clauses = [null|Rest],
        clauses(In, Module, Rest)
    ).

clauses_from(Term, _, _, []) :- Term == end_of_file, !.
clauses_from(Term, In, Module, Clauses) :-
    subsumes_term((:- _), Term), !,
    forall(( sub_term(Goal, Term), subsumes_term(op(_, _, _), Goal), Goal = op(Priority, Type, Names) ),
           catch(op(Priority, Type, Module:Names), _, true)),
    clauses(In, Module, Clauses).
clauses_from(Term, In, Module, [Symbols|Clauses]) :-
    term_variables(Term, Variables),
    phrase(symbols(Variables, Term), Symbols),
    clauses(In, Module, Clauses).

symbols(Variables, Term) -->
    { var(Term), !, once(( nth1(Number, Variables, Variable), Variable == Term )) },
    symbol("variable", 0, Number).
symbols(_, Term) --> { float(Term) }, !, symbol("float", 0, Term).
symbols(_, Term) --> { number(Term) }, !, symbol("integer", 0, Term).
symbols(_, Term) --> { string(Term) }, !, symbol("string", 0, Term).
symbols(_, Term) --> { atomic(Term) }, !, symbol("name", 0, Term).
symbols(Variables, Term) -->
    { compound_name_arguments(Term, Functor, Arguments),
      length(Arguments, Arity),
      ( Functor == '[|]' -> Name = '.' ; Name = Functor ) },
    symbol("name", Arity, Name),
    foldl(symbols(Variables), Arguments).

symbol(Sort, Arity, Name) --> { format(codes(Codes), "~w", [Name]) }, [[Sort, Arity, Codes]].
