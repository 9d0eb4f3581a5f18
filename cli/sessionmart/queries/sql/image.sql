select data
from sessionmart_internal.int_images
where entry_id = getvariable('entry_id') and image_idx = getvariable('image_idx')
