select
    term,
    is_words,
    spaced_term,
    pattern
from sessionmart_internal.search_terms(getvariable('words'))
order by length(term) desc, term asc
