#!/usr/bin/env bash
# ESLint on all JavaScript, and the type checker on the report's and the adapter
# Needs: nodejs npm
source scripts/lib/common.sh

need_node_modules
npx --no-install eslint .
npx --no-install tsc --project harness/front/report/page
npx --no-install tsc --project tests/adapters/js
