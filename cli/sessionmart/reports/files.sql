-- Which files are read again and again?
-- table: target_path as File, reads, repeat_reads as Repeats, edits, read_chars as Chars read
select
    target_path,
    sum(reads) as reads,
    sum(repeat_reads) as repeat_reads,
    sum(edits) as edits,
    sum(read_chars) as read_chars
from file_usage
where in_period(local_date) and in_project(project) and in_agent(agent)
group by target_path
order by reads desc, read_chars desc, target_path asc;

-- notes:
select 'A repeat is any further read of a file, even of a part, in one conversation.'
