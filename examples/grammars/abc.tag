# As many a's as b's as c's, which no context-free grammar can do.
(S ε)
(S@NA a (S b S* c))
