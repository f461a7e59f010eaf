title: Tea
url: https://tea.example
timezone: America/New_York
image_dir: /images/
defaults:
  - scope: {path: ""}
    values: {layout: post}
