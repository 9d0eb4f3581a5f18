select
    '/srv/shop' as project,
    'Storefront' as cost_centre
