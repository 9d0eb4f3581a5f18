name: shop_analytics
profile: shop_analytics

flags:
  send_anonymous_usage_stats: false
  # This project has a model named `entries` too; the package's models must keep reading their own.
  require_ref_searches_node_package_before_root: true

vars:
  sessionmart_sources: [transcripts]
  sessionmart_timezone: Europe/Berlin
