title: 茶
url: https://tea.example
timezone: Asia/Shanghai
theme: bare
post_asset_folder: true
