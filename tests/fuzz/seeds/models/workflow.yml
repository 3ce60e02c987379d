jobs: {test: {strategy: {matrix: {os: [linux, {name: mac, arm: true}], python: ["3.9", 3.12], exclude: [{os: {arm: true}, python: "3.9"}], include: [{os: linux, coverage: true}, {os: windows}]}}}}
