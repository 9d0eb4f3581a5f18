select sessionmart_archive.whole(to_json(data)) ->> '$' as data
from sessionmart_internal.int_images
where
    entry_id = getvariable('entry_id')
    and part_idx = getvariable('part_idx')
    and image_idx = getvariable('image_idx')
